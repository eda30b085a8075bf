// Joining and leaving. A player's things are kept by name while they are away.
const { Vec3 } = require('vec3')

const KEPT = ['position', 'slots', 'selected', 'health', 'food', 'deaths', 'creative']

exports.server = (serv) => {
  serv.saved = new Map()
  serv.worldSpawn = new Vec3(0.5, 64, 0.5)
  serv.setTime(6000)
  /** The id of an entry in one of the registries that a server sends as a client joins. */
  serv.idIn = (registry, name) => serv.registry.loginPacket.dimensionCodec[`minecraft:${registry}`].entries
    .findIndex(({ key }) => key === `minecraft:${name}`)
}

/** flying-squid defines these anew for each player who joins. */
function keepPlayerList (serv) {
  serv._sendPlayerList = (newcomer) => {
    const entry = ({ uuid, username }) => ({ uuid, player: { name: username, properties: [] } })
    const action = { add_player: true }
    newcomer._client.write('player_info', { action, data: serv.players.map(entry) })
    newcomer._writeOthers('player_info', { action, data: [entry(newcomer)] })
  }
  serv._sendPlayerEventLeave = (player) => player._writeOthers('player_remove', { players: [player.uuid] })
}

/** From 26.1, the time of day is one of several clocks. */
function keepClock ({ _client: client }) {
  const write = client.write.bind(client)
  const clocks = ([, totalTicks]) => [{ id: 0, totalTicks, partialTick: 0, rate: 1 }]
  client.write = (name, data) =>
    write(name, name === 'update_time' ? { ...data, clockUpdates: clocks(data.time) } : data)
}

exports.player = (player, serv) => {
  keepPlayerList(serv)
  keepClock(player)
  const { username } = player._client
  serv.getPlayer(username)?.kick('You logged in from another location')
  const saved = serv.saved.get(username) ?? {}
  Object.assign(player, { name: 'player', width: 0.6, height: 1.8, deaths: 0, selected: 0 })
  player.slots = Array(46).fill(null)

  player.findSpawnPoint = () => { player.spawnPoint = saved.position ?? serv.worldSpawn }
  player.sendSpawnPosition = player.waitPlayerLogin = player.updateAndSpawn = () => {}

  player.once('connected', () => {
    Object.assign(player, saved, { joined: true })
    serv.things.set(player.id, player)
    player._client.write('held_item_slot', { slot: player.selected })
    player.sendWindow()
  })
  player.once('disconnected', () => {
    serv.things.delete(player.id)
    if (!player.joined) return
    player.closeWindow()
    if (player.world !== serv.overworld) player.position = serv.worldSpawn
    if (player.health <= 0) Object.assign(player, { health: 20, position: serv.worldSpawn })
    serv.saved.set(username, Object.fromEntries(KEPT.map((key) => [key, player[key]])))
  })

  /** Start a new life, or go on with this one in another dimension. */
  player.enter = (world, position, name = world.dimension) => {
    player.closeWindow()
    const dimension = serv.idIn('dimension_type', world.dimension)
    const worldState = { ...serv.registry.loginPacket.worldState, dimension, name: `minecraft:${name}` }
    player._client.write('respawn', { worldState, copyMetadata: 0 })
    if (world !== player.world || name !== world.dimension) {
      player.chunks.clear()
      player.seen.clear()
    }
    player.world = world
    player.sendSelfPosition(position)
    player.sendWindow()
    player.updateHealth(player.health)
  }
}
