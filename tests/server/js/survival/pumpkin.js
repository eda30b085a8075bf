// The rule `pumpkin`: the ways of that server that a player of the game would not notice, and a bot might.
// It can also lose a newcomer's first chunks, as the next `joins_without_chunks` do.
const OFFHAND_SWING = 3
const NUMBER_KEY = 2
const LOADING_MS = 3000
const IDLE_CLICK = { slot: -999, mouseButton: 2, mode: 5 }

const asLong = (_, tag) => tag?.type === 'int' ? { type: 'long', value: [tag.value >> 31, tag.value] } : tag
const REWRITES = {
  registry_data: (packet) => JSON.parse(JSON.stringify(packet), asLong),
  animation: (packet) => ({ ...packet, animation: OFFHAND_SWING }),
  entity_metadata: (packet) => ({ ...packet, metadata: packet.metadata.filter(({ type }) => type !== 'pose') })
}

exports.server = (serv) => {
  serv._server.on('connection', (client) => {
    if (!serv.rules.pumpkin) return
    const write = client.write.bind(client)
    client.write = (name, packet) => write(name, REWRITES[name]?.(packet) ?? packet)
  })
}

exports.player = (player, serv) => {
  if (serv.rules.joins_without_chunks-- > 0) player.kept = true
  if (!serv.rules.pumpkin) return
  withholdHealth(player)
  // An item is used along the last move's line of sight.
  player._client.prependListener('use_item', (packet) => { packet.rotation = { x: player.yaw, y: player.pitch } })
  player._client.prependListener('window_click', (click) => {
    if (click.mode === NUMBER_KEY && player.slots[click.slot] && player.held()) Object.assign(click, IDLE_CLICK)
  })
  player._client.on('use_entity', ({ location }) => {
    if (location && !(location.x || location.y || location.z)) player.kick('failed to fill whole buffer')
  })
}

/** After a respawn packet no health is told until the client has loaded, and then only one that has changed. */
function withholdHealth (player) {
  const client = player._client
  const write = client.write.bind(client)
  let [loading, told] = [null, null]
  const loaded = () => {
    clearTimeout(loading)
    loading = null
    if (player.health !== told) player.updateHealth(player.health)
  }
  client.on('player_loaded', loaded)
  client.write = (name, packet) => {
    if (name === 'respawn') loading ??= setTimeout(loaded, LOADING_MS)
    if (name === 'update_health' && loading) return
    if (name === 'update_health') told = packet.health
    write(name, packet)
  }
}
