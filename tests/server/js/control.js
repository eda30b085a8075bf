// What a test can do to the server and ask of it. Positions are arrays, and players go by name.
const { randomBytes } = require('node:crypto')
const { once } = require('node:events')
const { setTimeout: sleep } = require('node:timers/promises')
const { inflateSync } = require('node:zlib')
const { Vec3 } = require('vec3')
const { add, tally } = require('./survival/stacks')

const TOLD = ['health', 'food', 'deaths', 'sprinting', 'yaw', 'setbacks', 'commands', 'loaded', 'shots']

const vec = ([x, y, z]) => new Vec3(x, y, z)
const clock = () => Number(process.hrtime.bigint()) / 1e6

function controls (serv) {
  const world = () => serv.overworld
  const player = (name) => serv.getPlayer(name) ?? fail(`${name} is not on the server`)
  const fail = (message) => { throw new Error(message) }
  const thing = (id) => serv.things.get(id)

  const verbs = {
    port: () => serv.listeningPort,
    /** Turn on what only some servers do. Each feature names the rules that it reads. */
    rules: (rules) => { Object.assign(serv.rules, rules) },
    later: (ms, verb, ...values) => { setTimeout(verbs[verb], ms, ...values) },

    fill (low, high, name, properties = {}) {
      const state = serv.stateOf(name, properties)
      for (let y = low[1]; y <= high[1]; y++) {
        for (let z = low[2]; z <= high[2]; z++) {
          for (let x = low[0]; x <= high[0]; x++) world().put(new Vec3(x, y, z), state)
        }
      }
    },
    block (at) {
      const block = world().block(vec(at))
      return { name: block.name, properties: block.getProperties() }
    },
    /** `palette` names each of Python's states, as this version numbers them in its own way. */
    load (x, z, palette, packed) {
      const ours = []
      for (const [state, block] of Object.entries(palette)) ours[state] = serv.stateOf(...block)
      const states = new Uint16Array(new Uint8Array(inflateSync(Buffer.from(packed, 'base64'))).buffer)
      world().loadStates(x, z, states.map((state) => ours[state]))
    },
    protect: (low, high) => { serv.protectedBoxes.push([vec(low), vec(high)]) },
    chest (at, items, extra) {
      const { slots } = world().containerAt(vec(at))
      for (const [name, count] of Object.entries(items)) add(serv, slots, [...slots.keys()], { name, count, ...extra })
      return tally(slots)
    },
    time (ticks) {
      if (ticks !== undefined) serv.setTime(ticks)
      return serv.time
    },
    chat: () => serv.chatLog,

    drop: (name, count, at) => { serv.dropStack(world(), vec(at), { name, count }, { delay: 0 }) },
    summon: (name, at, still, size, baby) => serv.summon(world(), name, vec(at), still, size, baby).id,
    mob: (id) => thing(id) ? { health: thing(id).health, position: thing(id).position.toArray() } : { health: 0 },
    drops: () => tally([...serv.things.values()].map(({ stack }) => stack)),
    sweep () {
      for (const each of serv.things.values()) if (each.name !== 'player') serv.things.delete(each.id)
      serv.protectedBoxes.length = serv.chatLog.length = 0
    },

    /** Be as a new server is, which is quicker than starting one. */
    async reset () {
      for (const each of serv.players) each.kick('The test is over')
      while (serv.players.length || !serv._server.socketServer.listening) await sleep(5)
      verbs.sweep()
      for (const each of Object.values(serv.worlds)) Object.assign(each, { columns: {}, containers: new Map() })
      serv.saved.clear()
      serv.bans.clear()
      serv.rules = {}
      serv.setTime(6000)
    },

    /** Set where and how a player will join. */
    expect (name, at, items, creative) {
      const slots = Array(46).fill(null)
      for (const [item, count] of Object.entries(items)) add(serv, slots, serv.CARRIED, { name: item, count })
      serv.saved.set(name, { position: vec(at), slots, creative })
    },
    players: () => serv.players.map(({ username }) => username),
    player (name) {
      const found = serv.getPlayer(name) ?? serv.saved.get(name)
      const told = Object.fromEntries(TOLD.map((key) => [key, found[key]]))
      return { ...told, position: found.position.toArray(), inventory: tally(found.slots.slice(1)) }
    },
    give: (name, item, count, extra) => { player(name).receive({ name: item, count, ...extra }) },
    clear: (name) => { player(name).slots.fill(null) },
    levels: (name, levels) => { player(name).setLevels(levels) },
    teleport: (name, at) => { player(name).sendSelfPosition(vec(at)) },
    vitals (name, vitals) {
      Object.assign(player(name), vitals)
      player(name).updateHealth(player(name).health)
    },
    hurt: (name, amount, cause, by) => { serv.hurt(player(name), amount, cause, thing(by)) },
    kill: (name) => { serv.hurt(player(name), Infinity, 'generic_kill') },
    effect: (name, effect, ticks) => { player(name).afflict(effect, ticks) },
    travel: (name, dimension) => { player(name).enter(serv.worlds[dimension], player(name).position) },
    win: (name) => { player(name).win() },
    /** A plugin's world, of the overworld's type and here with its blocks too. */
    visit: (name, worldName, at) => { player(name).enter(world(), vec(at), worldName) },
    announce: (text) => { serv.broadcast(text) },
    /** Lines from a player with a Microsoft account. */
    say_signed (name, text, times) {
      for (let line = 0; line < times; line++) {
        const signature = randomBytes(256)
        for (const listener of serv.players) player(name).tell(listener, text, 'chat', signature)
      }
    },
    begin_switch: (name) => { player(name).beginSwitch() },
    finish_switch: (name) => { player(name).finishSwitch() },
    send: (name, packet, data) => { player(name)._client.write(packet, data) },
    /** A packet's id, and then any bytes. */
    send_bytes (name, packet, hex) {
      const ids = serv.registry.protocol.play.toClient.types.packet[1][0].type[1].mappings
      const id = Number(Object.keys(ids).find((key) => ids[key] === packet))
      player(name)._client.writeRaw(Buffer.from([id, ...Buffer.from(hex, 'hex')]))
    },
    /** Keep the socket open, and send nothing more. */
    fall_silent: (name) => { player(name)._client.write = () => {} },
    kick: (name, reason) => { player(name).kick(reason) },
    /** `why` is one of the game's reasons, such as banned or not_whitelisted. */
    bar: (name, why) => { serv.bans.set(name, why) },

    /** Close every connection and the port, and open the port again later. The world stays, as a saved one does. */
    async restart (downMs) {
      const listener = serv._server.socketServer
      listener.close()
      for (const client of Object.values(serv._server.clients)) client.end('Server closed')
      await once(listener, 'close')
      sleep(downMs).then(() => listener.listen(serv.listeningPort, '127.0.0.1'))
    },

    /** A player's packets since the last call, and the entities it was `shown`, each with its time in milliseconds. */
    trace (name) {
      const { _client: client } = player(name)
      if (!client.trace) {
        const write = client.write.bind(client)
        client.write = (packet, data) => {
          client.trace.push([clock(), 'out', packet])
          if (packet === 'spawn_entity') client.trace.push([clock(), 'shown', serv.registry.entities[data.type].name])
          write(packet, data)
        }
        client.on('packet', (_, { name: packet }) => client.trace.push([clock(), 'in', packet]))
      }
      const { trace = [] } = client
      client.trace = []
      return trace
    }
  }
  serv.controls = verbs
  return verbs
}

module.exports = { controls }
