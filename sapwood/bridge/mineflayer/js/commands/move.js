// Follows waypoints with the keys that a player has. It finds no way of its own.
const { canClimb } = require('../footing')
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
/** How far above a way out a climber may be, and still pass under a lintel two blocks up. */
const HEADROOM = 0.19
const HOPPING = 0.2
/** The eyes are on the ground ahead, as a level gaze would anger any enderman from 17 to 64 blocks off. */
const PITCH = -0.35
/** These hold water, though none has a property that says so. */
const WATER = /^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass)$/
const FLUID = new RegExp(`^lava$|${WATER.source}`)

function* move (bot, wire, { waypoints, sprint = false }) {
  const cells = waypoints.map(vec)
  let index = resumeAt(bot, cells)
  if (!wire.steering && cells.length) wire.turn(headingTo(bot, cells[index].offset(0.5, 0, 0.5)), PITCH)
  wire.steering = true
  try {
    for (; index < cells.length; index++) yield* goTo(bot, wire, survey(bot, cells, index), sprint)
  } finally {
    // The sprint ends at the next tick, unless another move has begun by then.
    wire.steering = false
    wire.crouch(wire.sneaking)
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
  const [below, block, above] = [-1, 0, 1].map((dy) => bot.blockAt(cell.offset(0, dy, 0), false))
  if (!block || !below) throw new Failure('blocked', `${cell} is not loaded`)

  const wet = FLUID.test(block.name) || block.isWaterlogged
  const vertical = next && next.x === cell.x && next.z === cell.z
  const floor = floorHeight(block, below)
  const held = [block, below].some((each) => FLUID.test(each.name) || each.isWaterlogged || canClimb(bot, each))
  const floorless = floor === undefined && !held && !vertical && block.name !== 'end_portal'
  if (floorless) throw new Failure('blocked', `there is no floor at ${cell}`)

  const straight = next && next.x - cell.x === cell.x - from.x && next.z - cell.z === cell.z - from.z
  return {
    cell,
    point: elbowRoom([below, block, above]).add(vec([cell.x + 0.5, floor ?? cell.y, cell.z + 0.5])),
    next: next?.offset(0.5, 0, 0.5),
    wet,
    diving: wet && FLUID.test(above?.name),
    hanging: floor === undefined && !wet,
    /** How far below it the feet may be. On a whole block, the rest of the way up takes care of itself. */
    slack: floor === cell.y && below.shapes.length === 1 ? STEP_HEIGHT : floor === undefined ? 0 : 0.2,
    soil: below.name === 'farmland',
    stairs: below.name.endsWith('_stairs') && !block.shapes.length,
    /** The height at which to hold on while leaving a ladder sideways. */
    rung: cell.x !== from.x || cell.z !== from.z ? Math.max(floor ?? cell.y, from.y) : undefined,
    scaffolded: block.name === 'scaffolding',
    diagonal: cell.x !== from.x && cell.z !== from.z,
    // Speed carried off an edge or over a step would overshoot a turn.
    exact: !next || vertical || from.y - cell.y > 1 || (cell.y !== from.y && !straight) || (!wet && isPrecarious(below))
  }
}

/** What a body in the middle of a cell stands on: the block below, or one in the cell that is lower than a slab. */
function floorHeight (block, below) {
  const inTheMiddle = ([x0, , z0, x1, , z1]) => Math.max(x0, z0) < 0.8 && Math.min(x1, z1) > 0.2
  const tops = ({ shapes, position }) => shapes.filter(inTheMiddle).map((box) => position.y + box[4])
  const { y } = block.position
  const floors = [...tops(below).filter((top) => top >= y - 0.5), ...tops(block).filter((top) => top < y + 0.5)]
  return floors.length ? Math.max(...floors) : undefined
}

/** How far from the middle of a cell a body is best clear of the panels in these blocks. */
function elbowRoom (blocks) {
  const shapes = blocks.flatMap((block) => block?.name === 'scaffolding' ? [] : block?.shapes ?? [])
  const away = (axis) => {
    const panels = shapes.filter((box) => box[axis + 3] - box[axis] <= PANEL)
    return (panels.some((box) => box[axis] === 0) - panels.some((box) => box[axis + 3] === 1)) * PANEL / 2
  }
  return vec([away(0), 0, away(2)])
}

function* goTo (bot, wire, waypoint, sprint) {
  let nearest = Infinity
  for (let ticks = 0, stalled = 0; !hasReached(bot, waypoint); ticks++) {
    const distance = bot.entity.position.distanceTo(waypoint.point)
    stalled = distance < nearest - 0.05 ? 0 : stalled + (wire.usingItem ? 1 / 2 : 1)
    if (!stalled) nearest = distance
    if (stalled > STALL_TICKS) throw new Failure('blocked', `no way to ${waypoint.cell}`)

    const { position, velocity, onGround, isInWater } = bot.entity
    // A second push off the bank would bring it down on farmland hard enough to trample it.
    const hopping = waypoint.soil && isInWater && velocity.y > HOPPING
    const jumping = !hopping && mustRise(bot, waypoint)
    // Against the lintel of a way out, a climber would only climb.
    const tooHigh = position.y > waypoint.rung + HEADROOM && !onGround && isClimbing(bot)
    const pushing = !tooHigh && !hopping && (!wire.usingItem || ticks % TICKS_A_BURDENED_STEP === 0)
    wire.crouch(wire.sneaking || mustSink(bot, waypoint))
    steer(bot, waypoint, pushing)
    bot.setControlState('jump', jumping)
    // A sprinting jump leaps two blocks, and the game allows no sprint to the hungry or the burdened.
    const fit = bot.food > HUNGRY && !wire.usingItem && !wire.sneaking && !bot.entity.isInWater
    bot.setControlState('sprint', sprint && fit && !jumping && bot.getControlState('forward'))
    yield
  }
}

function hasReached (bot, { cell, point, next, wet, exact, slack, hanging }) {
  const { position, velocity, onGround, isInWater } = bot.entity
  const rise = point.y - position.y
  const level = wet ? Math.abs(rise + 0.3) < 0.75 : rise > -0.45 && rise <= slack
  const gap = position.xzDistanceTo(point)
  if (!next) {
    const settled = onGround || isInWater || wet || hanging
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
  if (wanted) bot.look(headingTo(bot, braking ? position.minus(push) : position.plus(push)), PITCH, true)
  bot.setControlState('forward', wanted && !braking)
  bot.setControlState('back', wanted && braking)
}

function mustRise (bot, { point, wet, diving, diagonal, stairs, rung }) {
  const { position, onGround, isInWater, isInLava, isCollidedHorizontally } = bot.entity
  const rise = point.y - position.y
  if (isInWater || isInLava) return diving ? rise > -0.2 : wet || rise > -0.5
  const gap = position.xzDistanceTo(point)
  if (!onGround) return isClimbing(bot) && position.y < (gap > 0.5 ? rung ?? point.y : point.y) + 0.02
  // Jumping before the body is out of the last cell would hit that cell's ceiling.
  return rise > STEP_HEIGHT && (isCollidedHorizontally || gap < (stairs ? 0 : diagonal ? 1.6 : 1.2))
}

/** Only a crouch takes a body down through scaffolding. */
function mustSink ({ entity: { position } }, { point, scaffolded }) {
  return scaffolded && position.y > point.y + 0.5 && position.xzDistanceTo(point) < PASSING_RADIUS
}

const feetCell = (bot) => bot.entity.position.offset(0, 0.55, 0).floored()
const facing = ({ entity }) => vec([-Math.sin(entity.yaw), 0, -Math.cos(entity.yaw)])
const headingTo = ({ entity: { position } }, point) => Math.atan2(position.x - point.x, position.z - point.z)
const isClimbing = (bot) => canClimb(bot, bot.blockAt(bot.entity.position, false))
const isPrecarious = ({ shapes }) => !shapes.some(([x0, , z0, x1, , z1]) => x1 - x0 >= 0.75 && z1 - z0 >= 0.75)

module.exports = { WATER, move, feetCell, isClimbing }
