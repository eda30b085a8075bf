// Where Mineflayer 4.39 or its data differ from the game.

// The server's player is 0.6 wide as a 32-bit float, a hair more than Mineflayer's. A body flush with
// a wall by its own measure is inside it by the server's, and gets pulled back from every jump.
const HAIR = 0.0001
const SWORD_SPEEDS = { coweb: 15, leaves: 1.5, plant: 1.5, gourd: 1.5 }

function mend (bot) {
  const client = bot._client
  bot.physics.playerHalfWidth += HAIR
  bot.physics.playerHeight += HAIR

  mendDigSpeeds(bot.registry)

  // The packet holds a name, where Mineflayer expects a number.
  client.on('difficulty', ({ difficulty }) => { bot.game.difficulty = difficulty })

  // The registries that a server defines for itself, as lists of names by id.
  bot.serverNames = {}
  client.on('registry_data', ({ id, entries }) => {
    bot.serverNames[plain(id)] = entries.map(({ key }) => plain(key))
  })

  // A new life starts with no effects, and a new dimension with no entities. The server says neither.
  let dimension
  client.on('login', ({ worldState }) => { dimension = worldState.name })
  client.on('respawn', ({ worldState }) => {
    bot.entity.effects = {}
    bot.entity.metadata = []
    if (worldState.name !== dimension) bot.entities = { [bot.entity.id]: bot.entity }
    dimension = worldState.name
  })
}

function mendDigSpeeds ({ materials, itemsArray }) {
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

const plain = (name) => name.replace('minecraft:', '')

module.exports = { mend, mendDigSpeeds }
