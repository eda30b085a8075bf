// Who said what. Mineflayer's 'chat' event guesses the sender from the text, which anyone can forge.
const loadChat = require('prismarine-chat')
const { clean } = require('../secrets')

const ACTION_BAR = 2
const ECHO_MS = 10_000

function listenToChat (bot, tell) {
  const Chat = loadChat(bot.registry)
  const echo = listenForEchoes(bot, tell)
  const announce = (text) => {
    echo(String(text)) // A chat plugin shows the body's own line as a system message.
    tell({ type: 'announced', text: clean(text) })
  }

  bot._client.on('playerChat', (line) => {
    const kind = bot.serverNames.chat_type?.[line.type.chatType]
    const text = line.plainMessage ?? bot.plainText(line.formattedMessage)
    const sender = line.sender ? bot.uuidToUsername[line.sender] : vouchedFor(bot, line)
    if (sender === bot.username || kind === 'msg_command_outgoing') return echo(text)
    const whisper = kind === 'msg_command_incoming'
    if (sender && (line.sender || whisper || kind === 'chat')) {
      tell({ type: 'said', sender, text: clean(text), whisper })
    } else {
      const [sender, target] = [line.senderName, line.targetName].map((name) => name ? JSON.parse(name) : '')
      announce(kind ? Chat.fromNetwork(line.type.chatType, { sender, target, content: { text } }) : text)
    }
  })
  bot._client.on('systemChat', ({ positionId, formattedMessage }) => {
    if (positionId !== ACTION_BAR) announce(bot.plainText(formattedMessage))
  })
}

/** Returns a function to call with each line that may show one of the body's own. Each is echoed once at most. */
function listenForEchoes (bot, tell) {
  let awaited = []
  const recent = () => awaited.filter(({ at }) => performance.now() - at < ECHO_MS)
  bot.on('spoke', (text) => { awaited = [...recent(), { text, at: performance.now() }] })
  return (shown) => {
    const [line] = recent().filter(({ text }) => shown.includes(text.trim()))
      .sort((a, b) => b.text.length - a.text.length)
    if (!line) return
    awaited = awaited.filter((other) => other !== line)
    tell({ type: 'echoed', text: clean(line.text) })
  }
}

/**
 * An unsigned whisper, as all are in offline mode, has no UUID. The server then gives the account's name as what a
 * shift-click on the sender inserts, which no team's prefix or name tag changes. Some servers give the bare name.
 */
function vouchedFor (bot, { senderName }) {
  const name = JSON.parse(senderName)?.insertion ?? bot.plainText(senderName)
  return Object.hasOwn(bot.players, name) ? name : undefined
}

module.exports = { listenToChat }
