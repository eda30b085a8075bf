// Chat and whispers. What the game kicks for is kicked for.
const nbt = require('prismarine-nbt')

const [SPAM_COST, SPAM_LIMIT] = [20, 200]
const LINES_KEPT = 1000

exports.server = (serv) => {
  serv.chatLog = []
}

exports.player = (player, serv) => {
  const client = player._client
  player.spam = 0
  player.linesHeard = 0

  function maySpeak (text) {
    player.spam += SPAM_COST
    if (player.spam > SPAM_LIMIT && !player.operator) return player.kick('Kicked for spamming')
    if (text.length > 256 || [...text].some((letter) => letter < ' ' || '§\x7f'.includes(letter))) {
      return player.kick('Illegal characters in chat')
    }
    if (serv.chatLog.push([player.username, text]) > LINES_KEPT) serv.chatLog.shift()
    return true
  }

  /** A team's prefix is part of the name that is shown, and not of what a shift-click inserts. */
  const shownName = () => nbt.comp({
    text: nbt.string(`${serv.rules.prefix ?? ''}${player.username}`), insertion: nbt.string(player.username)
  })

  player.tell = (listener, text, kind, signature, target) => {
    const type = { chatType: serv.idIn('chat_type', kind) }
    // An unsigned command's words are the server's own, and carry no UUID.
    if (kind !== 'chat' && !signature) {
      return listener._client.write('profileless_chat', { message: nbt.string(text), type, name: shownName(), target })
    }
    if (signature) listener.ledger.add(signature)
    listener._client.write('player_chat', {
      globalIndex: listener.linesHeard++,
      senderUuid: player.uuid,
      index: 0,
      signature,
      plainMessage: text,
      timestamp: BigInt(Date.now()),
      salt: 0n,
      previousMessages: [],
      filterType: 0,
      type,
      networkName: shownName(),
      networkTargetName: target
    })
  }

  function whisper (command, isSound, signature) {
    const [, name, text] = command.match(/^msg (\S+) (.*)$/s) ?? []
    const listener = serv.players.find(({ username }) => username.toLowerCase() === name?.toLowerCase())
    if (!listener || !isSound(text) || !maySpeak(text)) return
    // EssentialsX has a /msg of its own.
    if (serv.rules.essentials) {
      player.chat(`[me -> ${listener.username}] ${text}`)
      return listener.chat(`[${player.username} -> me] ${text}`)
    }
    player.tell(player, text, 'msg_command_outgoing', signature, nbt.string(listener.username))
    player.tell(listener, text, 'msg_command_incoming', signature)
  }

  client.on('chat_message', (packet) => {
    const { message, signature } = packet
    if (!player.vouch(message, signature, packet) || !maySpeak(message)) return
    for (const listener of serv.players) player.tell(listener, message, 'chat', signature)
  })
  client.on('chat_command', ({ command }) => whisper(command, () => true))
  client.on('chat_command_signed', (packet) => {
    const signature = packet.argumentSignatures[0]?.signature
    whisper(packet.command, (text) => player.vouch(text, signature, packet), signature)
  })
}

exports.tick = (serv) => {
  for (const player of serv.players) player.spam = Math.max(0, player.spam - 1)
}
