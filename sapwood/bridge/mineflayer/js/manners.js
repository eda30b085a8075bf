// What a server or a proxy waits for from any client, and Mineflayer leaves out or gets wrong.
const { randomUUID } = require('node:crypto')

const PACK_RESULTS = { accepted: 3, downloaded: 4, loaded: 0 }

function mindManners (bot) {
  const client = bot._client
  // Nothing is fetched: a pack only changes how the game looks.
  client.on('add_resource_pack', ({ uuid }) => {
    for (const result of Object.values(PACK_RESULTS)) client.write('resource_pack_receive', { uuid, result })
  })
  client.on('cookie_request', ({ cookie: key }) => client.write('cookie_response', { key }))
  // A server keeps whoever first leaves the End in no world, until their client is done with the credits.
  client.on('game_state_change', ({ reason }) => {
    if (reason === 'win_game') client.write('client_command', { actionId: 'perform_respawn' })
  })
  sayWhenLoaded(bot)
  keepChatValid(client)

  // Each further login is to another server behind a proxy, which knows nothing of the last.
  client.once('login', () => client.on('login', () => {
    bot.isAlive = false // Until that server has told its health.
    restartChat(client)
  }))
}

/**
 * The game's client says that it has loaded once it has ground. Mineflayer waits to be told its health instead,
 * which a server may hold back until it hears just that.
 */
function sayWhenLoaded (bot) {
  const client = bot._client
  let loading = false
  client.rewrites.player_loaded = () => {}
  for (const packet of ['login', 'respawn']) client.on(packet, () => { loading = true })
  bot.on('physicsTick', () => {
    if (loading) client.send('player_loaded', {})
    loading = false
  })
}

/** A server kicks a client whose count of the signed lines that it has seen differs from its own. */
function keepChatValid (client) {
  // minecraft-protocol sums the signatures out of order once it has seen 20. A server takes 0 as no checksum.
  for (const name of ['chat_message', 'chat_command_signed']) {
    client.rewrites[name] = (packet) => ({ ...packet, checksum: 0 })
  }
  // It takes its count as told by an unsigned command, which has no place for one.
  client.rewrites.chat_command = (packet) => {
    if (packet.messageCount) client.write('message_acknowledgement', { count: packet.messageCount })
    return packet
  }
  // It loses its count when a line is deleted, which a client need not heed.
  client.once('playerJoin', () => client.removeAllListeners('hide_message'))
}

function restartChat (client) {
  client._lastSeenMessages = new client._lastSeenMessages.constructor()
  if (!client._session) return
  const { expiresOn, public: key, signatureV2 } = client.profileKeys
  client._session = { index: 0, uuid: randomUUID() }
  client.write('chat_session_update', {
    sessionUUID: client._session.uuid,
    expireTime: BigInt(expiresOn.getTime()),
    publicKey: key.export({ type: 'spki', format: 'der' }),
    signature: signatureV2
  })
}

module.exports = { mindManners }
