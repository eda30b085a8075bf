// A server adds 20 for each line, takes off 1 each tick, and kicks above 200.
const CHATTER_A_LINE = 20
const CHATTER_ALLOWED = 140

/** Python has checked the line. `bot.chat` is not used, as it splits text and runs any piece with a slash. */
function* chat (bot, wire, { text, to }) {
  while (wire.chatter > CHATTER_ALLOWED) yield
  wire.chatter += CHATTER_A_LINE
  bot.emit('spoke', text)
  bot._client.chat(to ? `/msg ${to} ${text}` : text)
  yield* wire.roundTrip()
}

module.exports = { chat }
