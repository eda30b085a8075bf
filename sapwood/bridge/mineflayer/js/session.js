// One stay on a server, from the ping to the end of the link. Python starts another to reconnect.
const mineflayer = require('mineflayer')
const loadChat = require('prismarine-chat')
const { Limbs } = require('./limbs')
const { mend } = require('./mends')
const { Chunks } = require('./senses/chunks')
const { Entities } = require('./senses/entities')
const { listen } = require('./senses/events')
const { Self } = require('./senses/self')
const { askStatus } = require('./status')
const { Wire } = require('./wire')

// Only a body that is not sensed for minutes gets this far behind.
const EVENTS_KEPT = 10_000
const LAST_WORDS_MS = 100
/** How long a newcomer waits for all the chunks in view, before making do with the nearest. */
const LOADING_TICKS = 100
const AMBIENT = new Set(['swung', 'sounded', 'crouched'])

class Session {
  /** What has happened since the last report. */
  news = { events: [], results: [] }
  /** Whether the body is alive, placed and among loaded chunks. */
  inPlay = false
  entered = false
  loadingTicks = 0
  dead = false
  ended = false

  constructor (login) {
    this.open(login).catch((error) => this.fail(error))
  }

  async open ({ host, port, username, auth, view_distance: viewDistance, tokens }) {
    const status = await askStatus(host, port)
    this.news.status = status
    if (this.ended || !username || !status.play_as) return

    this.signingIn = auth === 'microsoft'
    const bot = mineflayer.createBot({
      host,
      port,
      username,
      auth,
      viewDistance,
      version: status.play_as,
      profilesFolder: tokens,
      hideErrors: true,
      onMsaCode: ({ message }) => { this.news.sign_in = message }
    })
    this.bot = bot
    bot._client.once('session', () => { this.signingIn = false })
    for (const packet of ['disconnect', 'kick_disconnect']) bot._client.on(packet, ({ reason }) => this.kicked(reason))
    // The socket can close before the packet that says why has been read.
    bot.on('end', (reason) => setTimeout(() => this.end('lost', reason), LAST_WORDS_MS))
    // In play an error is one packet that could not be read. A broken link also ends with 'end'.
    bot.on('error', (error) => this.entered ? console.error(error) : this.fail(error))
    bot.loadPlugin(() => this.attach(bot))
  }

  attach (bot) {
    mend(bot)
    this.wire = new Wire(bot)
    this.limbs = new Limbs(bot, this.wire, (result) => this.news.results.push(result))
    this.self = new Self(bot, this.wire)
    this.entities = new Entities(bot)
    this.chunks = new Chunks(bot)
    listen(bot, (event) => this.tell(event))

    bot._client.on('login', ({ worldState, viewDistance }) => {
      this.seed = String(worldState.hashedSeed)
      this.view = Math.min(viewDistance, bot.settings.viewDistance)
    })
    bot.on('resourcePack', () => this.entered && bot.acceptResourcePack()) // Mineflayer answers one at the door.
    bot.on('death', () => {
      this.dead = true
      this.leavePlay()
    })
    bot.on('respawn', () => this.leavePlay())
    bot.on('login', () => this.leavePlay()) // A proxy has passed the body to another server.
    bot.on('physicsTick', () => this.inPlay || this.enterPlay())
  }

  enterPlay () {
    const radius = this.entered || ++this.loadingTicks > LOADING_TICKS ? 1 : this.view
    if (!this.bot.isAlive || !this.bot.health || !this.chunks.loadedWithin(radius)) return
    if (this.entered) this.tell({ type: 'respawned' })
    else this.news.welcome = { name: this.bot.username, seed: this.seed, blocks: this.chunks.foreignBlocks() }
    this.inPlay = this.entered = true
    this.dead = false
  }

  leavePlay () {
    this.inPlay = false
    this.limbs.stopAll(this.absence)
  }

  /** Between two dimensions, a body is in no world. */
  get absence () {
    return this.dead && !this.ended ? 'dead' : 'offline'
  }

  tell (event) {
    const room = AMBIENT.has(event.type) ? EVENTS_KEPT / 2 : EVENTS_KEPT
    if (this.entered && this.news.events.length < room) this.news.events.push(event)
  }

  start (handle, limb, command) {
    if (this.inPlay) this.limbs.start(handle, limb, command)
    else this.news.results.push({ handle, failure: this.absence })
  }

  cancel (handle) {
    this.limbs?.cancel(handle)
  }

  report (columns) {
    const report = this.news
    this.news = { events: [], results: [] }
    try {
      if (this.inPlay) Object.assign(report, this.chunks.report(columns), this.entities.report(), this.self.report())
      else if (this.entered && this.dead) Object.assign(report, this.self.report({ health: 0 }))
    } catch (error) {
      console.error(error)
      this.end('lost', error.message) // Python's mirror has missed a change. The other bots play on.
    }
    return report
  }

  kicked (reason) {
    const message = loadChat(this.bot.registry).fromNotch(reason)
    const text = message.toString()
    const words = `${message.translate} ${text}`
    if (/unverified_username|verify username/i.test(words)) this.end('sign_in', text)
    else if (/duplicate_login|another location/i.test(words)) this.end('replaced', text)
    else this.end(/\bban(ned)?\b|banned_ip/i.test(words) ? 'banned' : 'kicked', text)
  }

  fail (error) {
    const offline = /fetch failed/.test(error.message) // The account may be fine, and the network down.
    this.end(this.signingIn && !offline ? 'sign_in' : 'unreachable', error.code ?? error.message)
  }

  end (cause, detail) {
    if (this.ended) return
    this.ended = true
    this.news.ended = { cause, detail: String(detail ?? '') }
    this.inPlay = false
    this.limbs?.close()
    this.bot?.end()
  }

  quit () {
    this.end('lost', 'quit')
  }
}

module.exports = { Session }
