// Breaks a fall with water. The ground is within reach for a tick or two, which is too short to ask Python.
const { Failure, until } = require('../script')

const REACH = 4.5
const HALF_WIDTH = 0.3
const INSET = 0.05
const EFFECT_TICKS = 10
const CORNERS = [[0, 0], ...[-HALF_WIDTH, HALF_WIDTH].flatMap((x) => [[x, -HALF_WIDTH], [x, HALF_WIDTH]])]

function* breakfall (bot, wire) {
  if (bot.heldItem?.name !== 'water_bucket') throw new Failure('missing_item', 'there is no water bucket in the hand')
  const landed = () => bot.entity.onGround || bot.entity.isInWater || bot.entity.isInLava
  for (; !landed(); yield) {
    const point = landing(bot)
    wire.lookAt(point ?? bot.entity.position.offset(0, -1, 0))
    if (!point) continue
    // Leaves, stairs and the like would take the water in, unless whoever pours it crouches.
    if ('waterlogged' in bot.blockAt(point.offset(0, -0.5, 0), false).getProperties()) wire.crouch(true)
    wire.useItem(false)
    wire.crouch(wire.sneaking)
    if (!(yield* until(() => bot.heldItem?.name === 'bucket' && landed(), EFFECT_TICKS))) {
      throw new Failure('refused', 'nothing happened')
    }
    return
  }
  throw new Failure('refused', 'there is no fall to break')
}

/** The nearest point on top of the highest block that is under any part of the body, if that is within reach. */
function landing (bot) {
  const { position, eyeHeight } = bot.entity
  const inside = (at, low) => Math.min(Math.max(at, low + INSET), low + 1 - INSET)
  for (let top = Math.floor(position.y); position.y + eyeHeight - top < REACH - INSET; top--) {
    const under = CORNERS.map(([x, z]) => bot.blockAt(position.offset(x, top - 0.5 - position.y, z), false))
    const block = under.find((each) => each?.boundingBox === 'block')
    if (block) {
      const { x, z } = block.position
      return position.clone().set(inside(position.x, x), top, inside(position.z, z))
    }
  }
}

module.exports = { breakfall }
