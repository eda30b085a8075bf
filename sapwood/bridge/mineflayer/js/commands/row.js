const { INERTIA } = require('../helm')
const { Failure } = require('../script')
const { signedAngle } = require('../senses/self')
const { vec } = require('../wire')

/** Turning about takes half of these. */
const STALL_TICKS = 60
/** How many times its speed, or its spin, a boat still goes once the paddles are still. */
const COASTING = INERTIA / (1 - INERTIA)
const [ON_COURSE, ROUGHLY] = [6, 20].map((degrees) => degrees * Math.PI / 180)
const [NEAR, AT_REST, GAIN] = [0.7, 0.03, 0.05]

function* row (bot, { helm }, { waypoints }) {
  if (!helm.rows) throw new Failure('no_target', 'it is in no boat, or not in front')
  for (const [index, waypoint] of waypoints.entries()) {
    yield* rowTo(helm, vec(waypoint).offset(0.5, 0, 0.5), index === waypoints.length - 1)
  }
}

/** It steers from where the boat would come to rest, which takes care of its drift. */
function* rowTo (helm, point, stop) {
  for (let nearest = Infinity, stalled = 0; stalled < STALL_TICKS && helm.rows; stalled++) {
    const { x, z } = point.minus(helm.position).minus(helm.velocity.scaled(COASTING))
    const gap = point.xzDistanceTo(helm.position)
    if (Math.hypot(x, z) > NEAR) {
      const off = signedAngle(Math.atan2(-x, -z) - helm.yaw)
      const left = off - helm.spin * COASTING
      helm.paddles = { turn: (left > ON_COURSE) - (left < -ON_COURSE), ahead: Math.abs(off) < ROUGHLY }
    } else if (helm.velocity.norm() < AT_REST || (!stop && gap < 3 * NEAR)) {
      return
    }
    if (gap < nearest - GAIN) [nearest, stalled] = [gap, 0]
    yield
  }
  throw new Failure('blocked', `there is no way to ${point.floored()}`)
}

module.exports = { row }
