// Reads an entity's metadata by name, as the indices differ between kinds and versions.
const BURNING = 0x01
const CROUCHING = 0x02

function metadata (bot, entity, key) {
  return entity.metadata[bot.registry.entitiesByName[entity.name]?.metadataKeys?.indexOf(key)]
}

const isBurning = (bot, entity) => Boolean(metadata(bot, entity, 'shared_flags') & BURNING)
const isCrouching = (bot, entity) => Boolean(metadata(bot, entity, 'shared_flags') & CROUCHING)
const isSleeping = (bot, entity) => Boolean(metadata(bot, entity, 'sleeping_pos'))

module.exports = { metadata, isBurning, isCrouching, isSleeping }
