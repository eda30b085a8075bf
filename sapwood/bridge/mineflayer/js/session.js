// One stay on a server, from the ping to the end of the link. Python starts another to reconnect.
const mineflayer = require('mineflayer')
const loadChat = require('prismarine-chat')
const { Client, isolateListeners } = require('./client')
const { explainKick } = require('./kicks')
const { correctLayouts } = require('./layouts')
const { Limbs } = require('./limbs')
const { mindManners } = require('./manners')
const { mend } = require('./mends')
const { OnJoin } = require('./on_join')
const { clean, keepSecret } = require('./secrets')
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
/** Mineflayer's plugins that the adapter uses. Each of the others would be one more thing to go wrong. */
const PLUGINS = [
  'blocks', 'entities', 'game', 'health', 'inventory', 'physics', 'settings', 'simple_inventory', 'sound', 'time'
]
/** Without any one of these the body would be wrong about itself from then on, so it joins afresh. */
const VITAL = new Set([
  'success', 'start_configuration', 'finish_configuration', 'login', 'respawn', 'position', 'update_health',
  'open_window', 'window_items', 'set_slot', 'set_player_inventory'
])
/** A server sends something at least every 15 seconds, and the game gives up after this long. */
const SILENCE_MS = 30_000
/** How long the inventory may be unknown before the body no longer counts as online. */
const STALE_MS = 10_000

class Session {
  /** What has happened since the last report. */
  news = { events: [], results: [] }
  /** Whether the body is alive, placed and among loaded chunks. */
  inPlay = false
  entered = false
  loadingTicks = 0
  dead = false
  ended = false
  /** Since when the inventory has been unknown, if it is. */
  staleSince = null

  constructor (login) {
    this.open(login).catch((error) => this.fail(error))
  }

  async open ({ host, port, username, auth, view_distance: viewDistance, tokens, version, on_join: commands }) {
    commands.forEach(keepSecret)
    const status = await askStatus(host, port)
    if (status.play_as && version) status.play_as = version
    this.news.status = { ...status, version: clean(status.version) }
    if (this.ended || !username || !status.play_as) return

    correctLayouts(status.play_as)
    this.signingIn = auth === 'microsoft'
    const bot = mineflayer.createBot({
      host,
      port,
      username,
      auth,
      viewDistance,
      Client,
      version: status.play_as,
      clientSettings: { viewDistance },
      profilesFolder: tokens,
      hideErrors: true,
      loadInternalPlugins: false,
      plugins: Object.fromEntries(PLUGINS.map((name) => [name, true])),
      onMsaCode: ({ message }) => { this.news.sign_in = message }
    })
    this.bot = bot
    isolateListeners(bot)
    this.watchLink(bot)
    bot.loadPlugin(() => this.attach(bot, commands))
  }

  watchLink (bot) {
    const client = bot._client
    client.once('session', () => { this.signingIn = false })
    for (const packet of ['disconnect', 'kick_disconnect']) client.on(packet, ({ reason }) => this.kicked(reason))
    // The socket can close before the packet that says why has been read.
    client.on('error', (error) => setTimeout(() => this.fail(error), LAST_WORDS_MS))
    client.on('end', (reason) => setTimeout(() => this.end('lost', reason), LAST_WORDS_MS))
    client.once('connect', () => { this.silence = setTimeout(() => this.fail(new Error('no answer')), SILENCE_MS) })
    client.on('packet', () => this.silence.refresh())

    client.on('unreadable', ({ name, error }) => this.fault(name, error))
    client.on('fault', (name, error) => this.fault(name, error))
    for (const trouble of ['fault', 'error']) bot.on(trouble, console.error)
  }

  fault (packet, error) {
    console.error(`A ${packet} packet was lost:`, error)
    if (VITAL.has(packet)) this.end('unreadable', `a ${packet} packet`)
  }

  attach (bot, commands) {
    mend(bot)
    mindManners(bot)
    this.onJoin = new OnJoin(bot, commands)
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
    bot.on('death', () => {
      this.dead = true
      this.leavePlay()
    })
    // The last two are a proxy passing the body to another server.
    for (const packet of ['respawn', 'start_configuration', 'login']) bot._client.on(packet, () => this.leavePlay())
    bot.on('physicsTick', () => this.inPlay || this.enterPlay())
  }

  enterPlay () {
    if (this.ended || !this.onJoin.done) return
    const radius = this.entered || ++this.loadingTicks > LOADING_TICKS ? 1 : this.view
    if (!this.bot.isAlive || !this.bot.health || !this.chunks.loadedWithin(radius) || !this.wire.windows.known) return
    if (this.entered) this.tell({ type: 'respawned' })
    else this.news.welcome = { name: this.bot.username, seed: this.seed, blocks: this.chunks.foreignBlocks() }
    this.inPlay = this.entered = true
    this.dead = false
  }

  watchInventory () {
    this.staleSince = this.wire?.windows.known === false ? this.staleSince ?? performance.now() : null
    if (this.staleSince && performance.now() - this.staleSince > STALE_MS) this.end('unreadable', 'its inventory')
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
    if (event.type === 'announced') this.onJoin.hear(event.text)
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
    this.watchInventory()
    const report = this.news
    this.news = { events: [], results: [] }
    try {
      if (this.inPlay) Object.assign(report, this.chunks.report(columns), this.entities.report(), this.self.report())
      else if (this.entered && this.dead) Object.assign(report, this.self.report({ health: 0 }))
    } catch (error) {
      console.error(error)
      this.end('unreadable', error.message) // Python's mirror has missed a change. The other bots play on.
    }
    return report
  }

  kicked (reason) {
    const message = loadChat(this.bot.registry).fromNotch(reason)
    this.end(...explainKick(message.toString(), message.translate, this.bot.version))
  }

  fail (error) {
    if (this.entered) return this.end('lost', error.message)
    const offline = /fetch failed/.test(error.message) // The account may be fine, and the network down.
    this.end(this.signingIn && !offline ? 'sign_in' : 'unreachable', error.code ?? error.message)
  }

  end (cause, detail) {
    if (this.ended) return
    this.ended = true
    this.news.ended = { cause, detail: clean(detail ?? '') }
    this.inPlay = false
    clearTimeout(this.silence)
    this.onJoin?.stop()
    this.limbs?.close()
    this.bot?.end()
  }

  quit () {
    this.end('lost', 'quit')
  }
}

module.exports = { Session }
