// Where Mineflayer 4.39 or its data differ from the game.

// The server's player is 0.6 wide as a 32-bit float, a hair more than Mineflayer's. A body flush with
// a wall by its own measure is inside it by the server's, and gets pulled back from every jump.
const HAIR = 0.0001

function mend (bot) {
  const client = bot._client
  bot.physics.playerHalfWidth += HAIR
  bot.physics.playerHeight += HAIR

  // Ores and obsidian are listed under a material that no pickaxe is fast on.
  const { materials } = bot.registry
  materials.incorrect_for_wooden_tool = materials['mineable/pickaxe']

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

const plain = (name) => name.replace('minecraft:', '')

module.exports = { mend }
