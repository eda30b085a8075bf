// Where Mineflayer 4.39 or its data differ from the game.
const loadChat = require('prismarine-chat')
const { mendFooting } = require('./footing')

const HAIR = 0.0001
const KEEPS_METADATA = 0x02
const WALKING_SPEED = 0.1
const SWORD_SPEEDS = { coweb: 15, leaves: 1.5, plant: 1.5, gourd: 1.5, sword_instantly_mines: Infinity }

function mend (bot) {
  mendDigSpeeds(bot.registry)
  mendPhysics(bot)
  mendFooting(bot)
  mendNames(bot)
  mendDimensions(bot)
  mendRespawning(bot)
  mendClosing(bot)
  // Light for a chunk that has not come yet would make it a chunk of air. Nothing here reads light.
  bot._client.removeAllListeners('update_light')
  // Nor does anything read plugins' messages, and one that cannot be parsed would count as a broken link.
  bot._client.removeAllListeners('custom_payload')
}

function mendDigSpeeds ({ materials, itemsArray, blocksByName }) {
  // Bamboo is listed as cut by a sword or by an axe, never by both.
  materials.sword_instantly_mines ??= {}
  blocksByName.bamboo_sapling.material = 'sword_instantly_mines'
  blocksByName.bamboo.material = 'mineable/axe;sword_instantly_mines'
  materials[blocksByName.bamboo.material] = {}
  // Ores and obsidian are listed under a material that no pickaxe is fast on.
  materials.incorrect_for_wooden_tool = materials['mineable/pickaxe']
  for (const { id } of itemsArray.filter(({ name }) => name.endsWith('_sword'))) {
    for (const [material, speed] of Object.entries(SWORD_SPEEDS)) materials[material][id] = speed
  }
  // A block of several materials, such as 'leaves;mineable/hoe', is listed with no speeds at all.
  for (const name of Object.keys(materials).filter((name) => name.includes(';'))) {
    Object.assign(materials[name], ...name.split(';').map((part) => materials[part]))
  }
}

function mendPhysics (bot) {
  // The server's player is 0.6 wide as a 32-bit float, a hair more than Mineflayer's. A body flush with
  // a wall by its own measure is inside it by the server's, and gets pulled back.
  bot.physics.playerHalfWidth += HAIR
  bot.physics.playerHeight += HAIR

  // The speed attribute arrives under another name than the physics looks for, so potions would do nothing.
  const level = (effect) => (bot.entity.effects[bot.registry.effectsByName[effect].id]?.amplifier ?? -1) + 1
  bot.on('physicsTick', () => {
    bot.physics.playerSpeed = WALKING_SPEED * (1 + 0.2 * level('Speed')) * Math.max(0, 1 - 0.15 * level('Slowness'))
  })

  // From 1.21.9 a velocity comes in blocks a tick. Mineflayer still divides by 8,000, and so feels no knockback.
  if (bot.registry.version['<']('1.21.9')) return
  for (const packet of ['entity_velocity', 'spawn_entity']) {
    bot._client.on(packet, ({ entityId, velocity }) => bot.entities[entityId].velocity.update(velocity))
  }
}

function mendNames (bot) {
  const client = bot._client
  // The actions were renumbered in 1.21.6, where the numbers that Mineflayer sends to sprint make a horse jump.
  const { supportFeature } = bot
  bot.supportFeature = (feature) => feature === 'entityActionUsesStringMapper' || supportFeature(feature)

  // Sapwood calls it this on every server, as the game does from 1.21.9.
  const { itemsByName } = bot.registry
  itemsByName.iron_chain ??= Object.assign(itemsByName.chain, { name: 'iron_chain' })

  // The data counts sounds from 1 and the game from 0, which would give each sound its neighbour's name.
  bot.registry.sounds = bot.registry.soundsArray

  // The packet holds a name, where Mineflayer expects a number.
  client.on('difficulty', ({ difficulty }) => { bot.game.difficulty = difficulty })

  // The registries that a server defines for itself, as lists of names by id.
  const plain = (name) => name.replace('minecraft:', '')
  bot.serverNames = {}
  client.on('registry_data', ({ id, entries }) => {
    bot.serverNames[plain(id)] = entries.map(({ key }) => plain(key))
  })

  // One name that prismarine-chat throws on must not cost the whole report.
  const Chat = loadChat(bot.registry)
  bot.plainText = (component) => {
    try {
      return Chat.fromNotch(component).toString()
    } catch {
      return '?'
    }
  }
}

/** The game reads a height from a number of any type. Mineflayer loses every chunk if it comes as a long. */
function mendDimensions (bot) {
  bot._client.on('registry_data', () => {
    for (const type of bot.registry.dimensionsArray ?? []) {
      Object.assign(type, { minY: Number(type.minY), height: Number(type.height) })
    }
  })
}

function mendRespawning (bot) {
  // For the sake of old servers, Mineflayer would stand helpless for a second and a half after each death.
  bot.removeAllListeners('death')

  // A new life starts with no effects, and a new dimension with no entities. The server says neither.
  let dimension
  bot._client.on('login', ({ worldState }) => { dimension = worldState.name })
  bot._client.on('respawn', ({ worldState, copyMetadata }) => {
    // Mineflayer takes whoever has crossed a portal for dead until their health is told, which it need not be.
    bot.isAlive = bot.health > 0
    bot.entity.effects = {}
    if (!(copyMetadata & KEEPS_METADATA)) bot.entity.metadata = []
    if (worldState.name !== dimension) {
      bot.entities = { [bot.entity.id]: bot.entity }
      // Mineflayer keeps the chunks where both worlds are of one type, as a plugin's lobby and its overworld are.
      for (const { chunkX, chunkZ } of bot.world.getColumns()) bot.world.unloadColumn(Number(chunkX), Number(chunkZ))
    }
    dimension = worldState.name
  })
}

/** Mineflayer copies a closing window's carried slots only where the kind or the count differs. */
function mendClosing (bot) {
  bot.on('windowClose', (window) => {
    const carried = window?.slots.slice(window.inventoryStart, window.inventoryEnd) ?? []
    carried.forEach((item, index) => bot.inventory.updateSlot(bot.inventory.inventoryStart + index, item))
  })
}

module.exports = { mend, mendDigSpeeds }
