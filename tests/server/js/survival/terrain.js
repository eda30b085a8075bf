// The worlds and their blocks: grass at y=63 unless a test loads something else. Nothing flows, falls or grows.
const loadBlock = require('prismarine-block')
const loadChunk = require('prismarine-chunk')
const { Vec3 } = require('vec3')

const SECTION_CELLS = 4096
const CHUNKS_A_TICK = 9
const LAWN = ['bedrock', ...Array(123).fill('stone'), 'dirt', 'dirt', 'dirt', 'grass_block']
const DIMENSIONS = {
  overworld: { minY: -64, worldHeight: 384, layers: LAWN },
  the_nether: { minY: 0, worldHeight: 256, layers: Array(64).fill('netherrack') }
}

exports.server = (serv) => {
  const Block = loadBlock(serv.registry)
  serv.stateOf = (name, properties = {}) => {
    const usual = Block.fromStateId(serv.registry.blocksByName[name].defaultState, 0).getProperties()
    const wanted = Object.entries(usual).map(([key, value]) => [key, String(properties[key] ?? value)])
    return Block.fromProperties(name, Object.fromEntries(wanted), 0).stateId
  }
  serv.protectedBoxes = []
  serv.isProtected = (at) => serv.protectedBoxes.some(([low, high]) => at.max(low).min(high).equals(at))
  serv.worlds = { overworld: serv.overworld, the_nether: serv.netherworld }
  for (const [name, world] of Object.entries(serv.worlds)) equip(world, name, serv)
  serv._worldUnloadPlayerChunk = () => {} // With no save folder, flying-squid would forget a chunk's changes.
}

function equip (world, dimension, serv) {
  const Chunk = loadChunk(serv.registry)
  const Block = loadBlock(serv.registry)
  const { minY, worldHeight, layers } = DIMENSIONS[dimension]
  const layerStates = layers.map((name) => serv.stateOf(name))
  const inColumn = ({ x, y, z }) => new Vec3(x & 15, y, z & 15)
  const kinds = new Map()
  let flat

  function build (stateAt) {
    const column = new Chunk({ minY, worldHeight })
    for (let index = 0; index < worldHeight * 256; index++) {
      const state = stateAt(index)
      const section = column.sections[Math.floor(index / SECTION_CELLS)]
      if (state) section.set({ x: index & 15, y: index >> 8 & 15, z: index >> 4 & 15 }, state)
    }
    return column
  }

  world.dimension = dimension
  world.containers = new Map()
  world.loadStates = (x, z, states) => world.setLoadedColumn(x, z, build((index) => states[index]))

  world.column = (x, z) => {
    if (!world.getLoadedColumn(x, z)) {
      flat ??= build((index) => layerStates[index >> 8]).dump()
      const column = new Chunk({ minY, worldHeight })
      column.load(flat)
      world.setLoadedColumn(x, z, column)
    }
    return world.getLoadedColumn(x, z)
  }

  /** All cells in one state share one block object. */
  world.kind = (state) => {
    if (!kinds.has(state)) kinds.set(state, Block.fromStateId(state, 0))
    return kinds.get(state)
  }
  world.block = (at) => world.kind(world.column(at.x >> 4, at.z >> 4).getBlockStateId(inColumn(at)))

  world.put = (at, state) => {
    const before = world.block(at)
    if (before.stateId === state) return
    world.column(at.x >> 4, at.z >> 4).setBlockStateId(inColumn(at), state)
    if (before.type !== world.block(at).type) world.containers.delete(String(at))
    for (const player of serv.players) if (player.world === world) player.showBlock(at)
  }

  /** The top of the highest block that a body would overlap, if it would overlap any. */
  world.obstruction = (feet, width, height) => {
    const [low, high] = [feet.offset(-width / 2, 0, -width / 2), feet.offset(width / 2, height, width / 2)]
    let top
    for (let y = Math.floor(low.y) - 1; y <= high.y; y++) {
      for (let z = Math.floor(low.z); z <= high.z; z++) {
        for (let x = Math.floor(low.x); x <= high.x; x++) {
          const { name, shapes } = world.block({ x, y, z })
          for (const [x0, y0, z0, x1, y1, z1] of name === 'scaffolding' ? [] : shapes) {
            const apart = x + x1 <= low.x || x + x0 >= high.x || z + z1 <= low.z || z + z0 >= high.z
            if (!apart && y + y1 > low.y + 1e-5 && y + y0 < high.y) top = Math.max(top ?? -Infinity, y + y1)
          }
        }
      }
    }
    return top
  }
}

exports.player = (player) => {
  player.chunks = new Map()
  player.worldSendInitialChunks = player.worldSendRestOfChunks = () => {}
  player.showBlock = (at) => {
    if (!player.chunks.has(`${at.x >> 4},${at.z >> 4}`)) return
    player._client.write('block_change', { location: at, type: player.world.block(at).stateId })
  }
}

exports.tick = (serv) => {
  const view = serv._server.options['view-distance']
  for (const player of serv.players.filter(({ joined, kept }) => joined && !kept)) {
    const { x: centreX, z: centreZ } = player.position.scaled(1 / 16).floored()
    const distance = ([x, z]) => Math.max(Math.abs(x - centreX), Math.abs(z - centreZ))
    for (const [key, chunk] of player.chunks) {
      if (distance(chunk) <= view + 1) continue
      player.chunks.delete(key)
      player._client.write('unload_chunk', { chunkX: chunk[0], chunkZ: chunk[1] })
    }
    const missing = []
    for (let x = centreX - view; x <= centreX + view; x++) {
      for (let z = centreZ - view; z <= centreZ + view; z++) if (!player.chunks.has(`${x},${z}`)) missing.push([x, z])
    }
    for (const [x, z] of missing.sort((a, b) => distance(a) - distance(b)).slice(0, CHUNKS_A_TICK)) {
      player.chunks.set(`${x},${z}`, [x, z])
      const column = player.world.column(x, z)
      player._client.write('map_chunk', {
        x, z, heightmaps: heightmaps(serv), chunkData: column.dump(), blockEntities: [], ...column.dumpLight()
      })
    }
  }
}

const heightmaps = (serv) => serv.registry.version['<']('1.21.5') ? { type: 'compound', name: '', value: {} } : []
