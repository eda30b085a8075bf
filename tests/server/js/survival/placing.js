// A right click on a block: it works the block unless the player crouches, and otherwise places what is held.
const { Vec3 } = require('vec3')

const SIDES = {
  down: new Vec3(0, -1, 0),
  up: new Vec3(0, 1, 0),
  north: new Vec3(0, 0, -1),
  south: new Vec3(0, 0, 1),
  west: new Vec3(-1, 0, 0),
  east: new Vec3(1, 0, 0)
}
const HEADINGS = ['south', 'west', 'north', 'east']
const REPLACEABLE = /^(air|cave_air|water|lava|short_grass|tall_grass|fern|snow|dead_bush|seagrass)$/
const FACES_AHEAD = /_stairs$|_door$|_bed$|_gate$/
const ON_WALLS = /wall_torch$|^ladder$|_trapdoor$/
const SOWN = { wheat_seeds: 'wheat', carrot: 'carrots', potato: 'potatoes' }

exports.player = (player, serv) => {
  player._client.on('block_place', ({ location, direction, cursorY }) => {
    const clicked = new Vec3(location.x, location.y, location.z)
    const face = Object.keys(SIDES)[direction]
    const beyond = clicked.plus(SIDES[face])
    if (player.reaches(clicked) && !serv.isProtected(clicked)) {
      const worked = !(player.sneaking && player.held()) && player.work(clicked)
      const at = REPLACEABLE.test(player.world.block(clicked).name) ? clicked : beyond
      if (!worked && !doubleSlab(player, serv, clicked, face)) place(player, serv, at, face, cursorY)
    }
    // Whatever came of it, the game tells the player about both cells.
    player.showBlock(clicked)
    player.showBlock(beyond)
  })
}

function doubleSlab (player, serv, at, face) {
  const slab = player.world.block(at)
  const open = { bottom: 'up', top: 'down' }[slab.getProperties().type]
  if (slab.name !== player.held()?.name || face !== open) return false
  player.world.put(at, serv.stateOf(slab.name, { type: 'double' }))
  player.useUp()
  return true
}

function place (player, serv, at, face, cursorY) {
  const { world } = player
  const item = player.held()?.name
  const sideways = HEADINGS.includes(face)
  const name = item === 'torch' && sideways ? 'wall_torch' : SOWN[item] ?? item
  if (!(name in serv.registry.blocksByName)) return
  const below = world.block(at.offset(0, -1, 0))
  if (item in SOWN ? below.name !== 'farmland' : /^torch$|_door$/.test(name) && below.boundingBox !== 'block') return

  const heading = Math.round(player.yaw / 90) & 3
  const half = face === 'down' || (sideways && cursorY > 0.5) ? 'top' : 'bottom'
  const properties = {
    axis: { down: 'y', up: 'y', north: 'z', south: 'z', west: 'x', east: 'x' }[face],
    facing: ON_WALLS.test(name) && sideways ? face : HEADINGS[FACES_AHEAD.test(name) ? heading : (heading + 2) & 3],
    half: /_stairs$|_trapdoor$/.test(name) ? half : undefined,
    type: name.endsWith('_slab') ? half : undefined
  }
  const parts = [[at, properties]]
  if (name.endsWith('_door')) parts.push([at.plus(SIDES.up), { ...properties, half: 'upper' }])
  if (name.endsWith('_bed')) parts.push([at.plus(SIDES[properties.facing]), { ...properties, part: 'head' }])

  const fits = ([cell, state]) =>
    REPLACEABLE.test(world.block(cell).name) && !isInTheWay(serv, world, cell, serv.stateOf(name, state))
  if (!parts.every(fits)) return
  for (const [cell, state] of parts) world.put(cell, serv.stateOf(name, state))
  player.useUp()
}

function isInTheWay (serv, world, cell, state) {
  const { shapes } = world.kind(state)
  return [...serv.things.values()].some(({ name, position, width, height }) => {
    const { x, y, z } = position.minus(cell)
    const half = width / 2
    return name !== 'item' && shapes.some(([x0, y0, z0, x1, y1, z1]) =>
      x + half > x0 && x - half < x1 && z + half > z0 && z - half < z1 && y + height > y0 && y < y1)
  })
}

/** Where the rest of a door or a bed is. */
exports.otherPart = (block, at) => {
  const { half, part, facing } = block.getProperties()
  if (block.name.endsWith('_door')) return at.plus(SIDES[half === 'lower' ? 'up' : 'down'])
  if (block.name.endsWith('_bed')) return at.plus(SIDES[facing].scaled(part === 'foot' ? 1 : -1))
  return null
}
