// Follows waypoints with the keys that a player has. It finds no way of its own.
const { Failure } = require('../script')
const { vec } = require('../wire')

const STEP_HEIGHT = 0.6
const PASSING_RADIUS = 0.4
const ARRIVAL_RADIUS = 0.2
/** One tick of a key carries the body about twice this far, so no finer aim is possible. */
const DEAD_ZONE = 0.11
const AT_REST = 0.03
const STALL_TICKS = 20
const LOOKAHEAD = 4
const HUNGRY = 6
/** Eating or blocking leaves a player a fifth of their speed. */
const TICKS_A_BURDENED_STEP = 5
/** How many times its velocity a body still travels once the keys are let go. */
const COASTING = { ground: 2.2, air: 4, water: 5 }
/** A door or a ladder takes 3/16 of its cell, which leaves a body in the middle almost no room. */
const PANEL = 3 / 16
const CLIMBABLE = /^(ladder|vine|scaffolding)$/
/** These hold water, though none has a property that says so. */
const WATER = /^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass)$/
const FLUID = new RegExp(`^lava$|${WATER.source}`)

function* move (bot, wire, { waypoints, sprint = false }) {
  const cells = waypoints.map(vec)
  let index = resumeAt(bot, cells)
  if (!wire.steering && cells.length) wire.turn(headingTo(bot, cells[index].offset(0.5, 0, 0.5)), 0)
  wire.steering = true
  try {
    for (; index < cells.length; index++) yield* goTo(bot, wire, survey(bot, cells, index), sprint)
  } finally {
    // The sprint ends at the next tick, unless another move has begun by then.
    wire.steering = false
    for (const key of ['forward', 'back', 'jump']) bot.setControlState(key, false)
  }
}

/** The route was planned a tick or two ago, so the body may be some way along it already. */
function resumeAt (bot, cells) {
  const feet = feetCell(bot)
  const here = cells.slice(0, LOOKAHEAD).findIndex((cell) => cell.equals(feet))
  if (here < 0) return 0
  const onward = cells[here + 1]
  return onward && (onward.x !== feet.x || onward.z !== feet.z) ? here + 1 : here
}

/** What there is to know about one waypoint: the point to make for, and how exactly. */
function survey (bot, cells, index) {
  const [cell, next] = [cells[index], cells[index + 1]]
  const from = cells[index - 1] ?? feetCell(bot)
  const [block, below] = [bot.blockAt(cell, false), bot.blockAt(cell.offset(0, -1, 0), false)]
  if (!block || !below) throw new Failure('blocked', `${cell} is not loaded`)

  const wet = FLUID.test(block.name) || block.isWaterlogged
  const vertical = next && next.x === cell.x && next.z === cell.z
  const floor = floorHeight(block, below)
  const held = [block, below].some(({ name }) => FLUID.test(name) || CLIMBABLE.test(name))
  if (floor === undefined && !held && !vertical) throw new Failure('blocked', `there is no floor at ${cell}`)

  const straight = next && next.x - cell.x === cell.x - from.x && next.z - cell.z === cell.z - from.z
  return {
    cell,
    point: clearOfPanel(block, vec([cell.x + 0.5, floor ?? cell.y, cell.z + 0.5])),
    next: next?.offset(0.5, 0, 0.5),
    wet,
    diving: wet && FLUID.test(bot.blockAt(cell.offset(0, 1, 0), false)?.name),
    diagonal: cell.x !== from.x && cell.z !== from.z,
    // Speed carried off an edge or over a step would overshoot a turn.
    exact: !next || vertical || from.y - cell.y > 1 || (cell.y !== from.y && !straight)
  }
}

function floorHeight (block, below) {
  const top = ({ shapes, position }) => shapes.map((box) => position.y + box[4])
  const tops = [...top(below), ...top(block).filter((y) => y < block.position.y + 0.45)]
  return tops.length ? Math.max(...tops) : undefined
}

function clearOfPanel (block, point) {
  for (const [x0, , z0, x1, , z1] of block.shapes) {
    if (x1 - x0 <= PANEL) point.x += Math.sign(1 - x0 - x1) * PANEL / 2
    if (z1 - z0 <= PANEL) point.z += Math.sign(1 - z0 - z1) * PANEL / 2
  }
  return point
}

function* goTo (bot, wire, waypoint, sprint) {
  let nearest = Infinity
  for (let ticks = 0, stalled = 0; !hasReached(bot, waypoint); ticks++) {
    const distance = bot.entity.position.distanceTo(waypoint.point)
    stalled = distance < nearest - 0.05 ? 0 : stalled + (wire.usingItem ? 1 / 2 : 1)
    if (!stalled) nearest = distance
    if (stalled > STALL_TICKS) throw new Failure('blocked', `no way to ${waypoint.cell}`)

    const jumping = mustRise(bot, waypoint)
    const pushing = !wire.usingItem || ticks % TICKS_A_BURDENED_STEP === 0
    steer(bot, waypoint, pushing)
    bot.setControlState('jump', jumping)
    // A sprinting jump leaps two blocks, and the game allows no sprint to the hungry or the burdened.
    const fit = bot.food > HUNGRY && !wire.usingItem && !wire.sneaking && !bot.entity.isInWater
    bot.setControlState('sprint', sprint && fit && !jumping && bot.getControlState('forward'))
    yield
  }
}

function hasReached (bot, { cell, point, next, wet, exact }) {
  const { position, velocity, onGround, isInWater } = bot.entity
  const rise = point.y - position.y
  const level = wet ? Math.abs(rise + 0.3) < 0.75 : feetCell(bot).y === cell.y && rise < STEP_HEIGHT
  const gap = position.xzDistanceTo(point)
  if (!next) {
    const settled = onGround || isInWater || wet || nearLadder(bot)
    return level && settled && gap < ARRIVAL_RADIUS && Math.hypot(velocity.x, velocity.z) < AT_REST
  }
  // Running down a slope passes over its waypoints without touching them.
  const overhead = !exact && rise < 0 && rise > -1.3 && next.y <= cell.y
  const beyond = !exact && gap < 2 * PASSING_RADIUS && position.xzDistanceTo(next) < point.xzDistanceTo(next) - 0.3
  return (level || overhead) && (gap < PASSING_RADIUS || beyond)
}

function steer (bot, { point, exact }, pushing) {
  const { position, velocity, onGround, isInWater } = bot.entity
  const coasting = COASTING[isInWater ? 'water' : onGround ? 'ground' : 'air']
  const way = vec([point.x - position.x, 0, point.z - position.z])
  const drift = vec([velocity.x * coasting, 0, velocity.z * coasting])
  // To stop on a point, aim from where the body would come to rest. To pass it, cancel only the sideways drift.
  if (!exact && way.norm() > PASSING_RADIUS) drift.subtract(way.unit().scale(drift.dot(way.unit())))
  const push = way.minus(drift)
  const wanted = pushing && push.norm() > DEAD_ZONE
  const braking = push.dot(way) < 0 || (way.norm() < PASSING_RADIUS && push.dot(facing(bot)) < 0)
  if (wanted) bot.look(headingTo(bot, braking ? position.minus(push) : position.plus(push)), 0, true)
  bot.setControlState('forward', wanted && !braking)
  bot.setControlState('back', wanted && braking)
}

function mustRise (bot, { point, wet, diving, diagonal }) {
  const { position, onGround, isInWater, isInLava, isCollidedHorizontally } = bot.entity
  const rise = point.y - position.y
  if (isInWater || isInLava) return diving ? rise > -0.2 : wet || rise > -0.5
  if (!onGround) return rise > 0 && isClimbing(bot)
  // Jumping before the body is out of the last cell would hit that cell's ceiling.
  return rise > STEP_HEIGHT && (isCollidedHorizontally || position.xzDistanceTo(point) < (diagonal ? 1.6 : 1.2))
}

const feetCell = (bot) => bot.entity.position.offset(0, 0.55, 0).floored()
const facing = ({ entity }) => vec([-Math.sin(entity.yaw), 0, -Math.cos(entity.yaw)])
const headingTo = ({ entity: { position } }, point) => Math.atan2(position.x - point.x, position.z - point.z)
const isClimbing = (bot) => CLIMBABLE.test(bot.blockAt(bot.entity.position, false)?.name)
const nearLadder = (bot) => [0, -1].some((dy) => CLIMBABLE.test(bot.blockAt(feetCell(bot).offset(0, dy, 0))?.name))

module.exports = { WATER, move, feetCell, isClimbing }
