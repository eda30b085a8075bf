// Chat and whispers, sent as player chat with the sender's UUID. What the game kicks for is kicked for.
const nbt = require('prismarine-nbt')

const [SPAM_COST, SPAM_LIMIT] = [20, 200]
const LINES_KEPT = 1000

exports.server = (serv) => {
  serv.chatLog = []
}

exports.player = (player, serv) => {
  player.spam = 0
  player.linesHeard = 0

  function speak (text, kind, listeners) {
    player.spam += SPAM_COST
    if (player.spam > SPAM_LIMIT && !player.operator) return player.kick('Kicked for spamming')
    if (text.length > 256 || [...text].some((letter) => letter < ' ' || '§\x7f'.includes(letter))) {
      return player.kick('Illegal characters in chat')
    }
    if (serv.chatLog.push([player.username, text]) > LINES_KEPT) serv.chatLog.shift()
    for (const listener of listeners) {
      listener._client.write('player_chat', {
        globalIndex: listener.linesHeard++,
        senderUuid: player.uuid,
        index: 0,
        plainMessage: text,
        timestamp: BigInt(Date.now()),
        salt: 0n,
        previousMessages: [],
        filterType: 0,
        type: { chatType: serv.idIn('chat_type', kind) },
        networkName: nbt.comp({ text: nbt.string(player.username) })
      })
    }
  }

  player._client.on('chat_message', ({ message }) => speak(message, 'chat', serv.players))
  player._client.on('chat_command', ({ command }) => {
    const [, name, text] = command.match(/^msg (\S+) (.*)$/s) ?? []
    const listener = serv.players.find(({ username }) => username.toLowerCase() === name?.toLowerCase())
    if (listener) speak(text, 'msg_command_incoming', [listener])
  })
}

exports.tick = (serv) => {
  for (const player of serv.players) player.spam = Math.max(0, player.spam - 1)
}
