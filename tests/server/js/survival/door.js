// What can happen before play begins: a ban, Paper's throttle, and a resource pack that must be answered.
const { randomUUID } = require('node:crypto')

const [DECLINED, ACCEPTED, DOWNLOADED] = [1, 3, 4]

exports.server = (serv) => {
  serv.bans = new Map()
  serv._server.on('connection', (client) => {
    guard(client, serv)
    if (serv.rules.pack === 'configuration') holdForPack(client)
  })
  /** A proxy answers a ping in its own name, whatever is behind it. */
  serv._server.on('connection', (client) => {
    const write = client.write.bind(client)
    const named = (response) => JSON.stringify({ ...JSON.parse(response), ...serv.rules.status })
    client.write = (name, data) => write(name, name === 'server_info' ? { response: named(data.response) } : data)
  })
}

function guard (client, serv) {
  const { rules } = serv
  // The game names its reason by a key that the client translates.
  const turnAway = (key, ...words) =>
    client.end(key, JSON.stringify({ translate: `multiplayer.disconnect.${key}`, with: words }))

  const [greet] = client.listeners('set_protocol')
  client.removeAllListeners('set_protocol').once('set_protocol', (handshake) => {
    if (handshake.nextState !== 2) return greet(handshake)
    client.state = 'login'
    const waited = Date.now() - (rules.lastLogin ?? 0)
    rules.lastLogin = Date.now() // A try that is refused starts the wait again.
    const { version, minecraftVersion } = serv.registry.version
    if (waited < rules.throttle) client.end('Connection throttled! Please wait before reconnecting.')
    else if (handshake.protocolVersion !== version) turnAway('incompatible', rules.release ?? minecraftVersion)
    else client.protocolVersion = version
  })

  const [admit] = client.listeners('login_start')
  client.removeAllListeners('login_start').once('login_start', (login) => {
    if (serv.bans.has(login.username)) turnAway(serv.bans.get(login.username))
    else if (client.protocolVersion) admit(login)
  })
}

/** Calls back once the client has given its last word on this very pack. Paper ignores an answer about another. */
function offerPack (client, answered) {
  const uuid = randomUUID()
  client.write('add_resource_pack', { uuid, url: 'http://127.0.0.1:1/pack.zip', hash: '', forced: true })
  client.on('resource_pack_receive', (answer) => {
    if (answer.uuid !== uuid || [ACCEPTED, DOWNLOADED].includes(answer.result)) return
    if (answer.result === DECLINED) client.end('Server requires a custom resource pack')
    else answered()
  })
}

function holdForPack (client) {
  const write = client.write.bind(client)
  client.write = (name, data) =>
    name === 'finish_configuration' ? offerPack(client, () => write(name, data)) : write(name, data)
}

/** A plugin sends its pack as the player joins, and may keep the world back until it is loaded. */
exports.player = (player, serv) => {
  if (serv.rules.pack !== 'play') return
  player.kept = true
  player.once('connected', () => offerPack(player._client, () => { player.kept = false }))
}
