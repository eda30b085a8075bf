// The small movements: jump, sneak and look.
const { Failure } = require('../script')
const { vec } = require('../wire')
const { isClimbing } = require('./move')

const SWIM_TICKS = 6
const LANDING_TICKS = 20

function* jump (bot) {
  const { entity } = bot
  const afloat = () => entity.isInWater || entity.isInLava || isClimbing(bot)
  for (let ticks = 0; !entity.onGround && !afloat(); ticks++) {
    if (ticks === LANDING_TICKS) throw new Failure('refused', 'there is no ground to jump from')
    yield
  }
  const pushes = afloat() ? SWIM_TICKS : 1
  try {
    bot.setControlState('jump', true)
    for (let ticks = 0; ticks < pushes; ticks++) yield
  } finally {
    bot.setControlState('jump', false)
  }
  while (!afloat() && entity.velocity.y > 0) yield
}

function* sneak (bot, wire, { on = true }) {
  wire.sneaking = on
  wire.crouch(on)
  yield* wire.roundTrip()
}

function* look (bot, wire, { at }) {
  wire.aim = vec(at)
  wire.lookAt(wire.aim)
  yield
}

module.exports = { jump, sneak, look }
