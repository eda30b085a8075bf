// minecraft-protocol's client, made to outlive a packet that cannot be read, written or handled.
// Its own stops its streams for good at any of those, and keeps the socket open.
const minecraftData = require('minecraft-data')
const protocol = require('minecraft-protocol')
const { holdsItems, salvage } = require('./salvage')

/** Call every listener of an event, whichever of them throw. Each failure is told as a 'fault'. */
function isolateListeners (emitter) {
  emitter.setMaxListeners(0)
  emitter.emit = (event, ...values) => {
    const listeners = emitter.rawListeners(event)
    for (const listener of listeners) {
      try {
        listener.apply(emitter, values)
      } catch (error) {
        if (event === 'fault') console.error(error)
        else emitter.emit('fault', event, error)
      }
    }
    return listeners.length > 0
  }
}

/** The names of a state's packets in one direction, by id. */
function packetNames (version, state, direction) {
  const [, [{ type: [, { mappings }] }]] = minecraftData(version).protocol[state][direction].types.packet
  return new Map(Object.entries(mappings).map(([id, name]) => [Number(id), name]))
}

class Client extends protocol.Client {
  /** By packet: a function that gives what to send in place of what a library writes, or nothing to send none. */
  rewrites = {}

  constructor (...options) {
    super(...options)
    isolateListeners(this)
  }

  setSerializer (state) {
    super.setSerializer(state)
    this.sendable = new Set(packetNames(this.version, state, 'toServer').values())
    const names = packetNames(this.version, state, 'toClient')
    const { proto } = this.deserializer
    this.deserializer.parsePacketBuffer = (buffer) => {
      try {
        const packet = proto.parsePacketBuffer('packet', buffer)
        if (holdsItems(packet.data.name) && packet.metadata.size !== buffer.length) throw new Error('bytes are left')
        return packet
      } catch (error) {
        const { value: id, size } = proto.read(buffer, 0, 'varint')
        const name = names.get(id)
        const params = salvage(name, proto, buffer, size)
        if (params) console.debug(`An item in ${name} cannot be read:`, error.message)
        const data = params ? { name, params } : { name: 'unreadable', params: { name, error } }
        return { data, metadata: { size: buffer.length }, buffer }
      }
    }
  }

  write (name, params) {
    const rewritten = name in this.rewrites ? this.rewrites[name](params) : params ?? {}
    if (rewritten) this.send(name, rewritten)
  }

  /** A packet of another state, as one of play is while a proxy changes servers, would go out as nonsense. */
  send (name, params) {
    if (!this.sendable.has(name)) return
    try {
      this.serializer.createPacketBuffer({ name, params })
    } catch (error) {
      return console.error(`A ${name} packet cannot be written:`, error.message)
    }
    super.write(name, params)
  }
}

module.exports = { Client, isolateListeners }
