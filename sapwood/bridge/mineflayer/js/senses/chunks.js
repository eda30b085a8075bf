// Mirrors the blocks to Python: whole columns, still packed as the server sent them, and then single changes.

const AT_HAND = 32 // blocks from the body to the middle of a column that cannot wait
const CHANGES_KEPT = 4096

const keyOf = ({ x, z }) => `${x >> 4},${z >> 4}`

class Chunks {
  /** The corners of the columns that Python has yet to get, or to forget. */
  fresh = new Map()
  stale = new Map()
  changes = []

  constructor (bot) {
    this.bot = bot
    bot.on('chunkColumnLoad', (corner) => this.fresh.set(keyOf(corner), corner))
    bot.on('chunkColumnUnload', (corner) => {
      this.fresh.delete(keyOf(corner))
      this.stale.set(keyOf(corner), corner)
    })
    bot.on('blockUpdate', (_, { position, stateId }) => {
      if (this.changes.length < CHANGES_KEPT) this.changes.push([position.x, position.y, position.z, stateId])
      else this.resend(position)
    })
  }

  resend ({ x, z }) {
    this.fresh.set(keyOf({ x, z }), { x: x & ~15, z: z & ~15 })
  }

  /** Whether the chunks within so many of the body's own have come. A server sends a disc of them. */
  loadedWithin (radius) {
    const { x, z } = this.bot.entity.position.floored()
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        const due = Math.hypot(dx, dz) < radius + 0.5
        if (due && !this.bot.world.getColumn((x >> 4) + dx, (z >> 4) + dz)) return false
      }
    }
    return true
  }

  /** The blocks as this version numbers their states. */
  foreignBlocks () {
    return this.bot.registry.blocksArray.map(({ name, minStateId, maxStateId, boundingBox, states }) => ({
      name,
      first_state: minStateId,
      last_state: maxStateId,
      solid: boundingBox === 'block',
      properties: Object.fromEntries(states.map((state) => [state.name, valuesOf(state)]))
    }))
  }

  /** With the new columns that are at hand, and enough of the others to make `share`. */
  report (share) {
    const { position } = this.bot.entity
    const distance = ({ x, z }) => Math.hypot(x + 8 - position.x, z + 8 - position.z)
    const nearest = [...this.fresh.values()]
      .sort((a, b) => distance(a) - distance(b))
      .filter((corner, rank) => rank < share || distance(corner) < AT_HAND)
    for (const corner of nearest) this.fresh.delete(keyOf(corner))

    const report = {
      unloaded: [...this.stale.values()].map(({ x, z }) => [x >> 4, z >> 4]),
      changes: this.changes,
      columns: nearest.map((corner) => this.pack(corner)),
      backlog: this.fresh.size
    }
    this.stale.clear()
    this.changes = []
    return report
  }

  pack ({ x, z }) {
    const { minY, sections } = this.bot.world.getColumn(x >> 4, z >> 4)
    return { key: [x >> 4, z >> 4], min_y: minY, sections: sections.map(({ data }) => packSection(data)) }
  }
}

function packSection ({ value, palette, data }) {
  if (!data) return { palette: [value] }
  return { palette, bits: data.bitsPerValue, longs: Buffer.from(data.data.buffer).toString('base64') }
}

function valuesOf ({ type, values, num_values: count }) {
  if (type === 'bool') return ['true', 'false']
  return values ?? Array.from({ length: count }, (_, value) => String(value))
}

module.exports = { Chunks }
