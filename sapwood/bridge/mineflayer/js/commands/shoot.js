const { Failure, until } = require('../script')
const { vec } = require('../wire')

const EFFECT_TICKS = 6
const FULL_DRAW = 20
/** A server times a draw by its own ticks, and one tick too few costs an arrow its range and its critical hit. */
const SPARE_TICKS = 2
const ARROW = /arrow$/
const MISSILE = /arrow$|^(snowball|egg|ender_pearl|eye_of_ender)$/
/** A server may first show a missile after a tick of its flight. */
const FROM_THE_BODY = 6

function* shoot (bot, wire, { toward, draw = FULL_DRAW }) {
  const held = bot.heldItem
  const isBow = held?.name === 'bow'
  const isMissile = (item) => isBow ? ARROW.test(item?.name) : item && item.type === held?.type
  const left = () => bot.inventory.slots.filter(isMissile).reduce((sum, { count }) => sum + count, 0)

  wire.aim = vec(toward)
  wire.lookAt(wire.aim)
  if (isBow) yield* drawBow(bot, wire, draw < FULL_DRAW ? draw : draw + SPARE_TICKS)
  else yield* takeAim(wire)

  // A bow with Infinity uses up no arrow, and a missile that hits at once may never be shown.
  const before = left()
  let seen = false
  const watch = ({ name, position }) => {
    seen ||= MISSILE.test(name) && position.distanceTo(bot.entity.position) < FROM_THE_BODY
  }
  bot.on('entitySpawn', watch)
  try {
    if (isBow) wire.releaseItem()
    else wire.useItem(false)
    yield* wire.roundTrip()
    yield* until(() => left() < before, EFFECT_TICKS)
  } finally {
    bot.off('entitySpawn', watch)
  }
  if (!seen && left() >= before) throw new Failure('refused', 'nothing flew')
}

function* drawBow (bot, wire, ticks) {
  wire.useItem(false)
  wire.usingItem = true
  let drawn = false
  try {
    for (let waited = 0; waited < ticks; waited++) yield
    yield* takeAim(wire)
    drawn = true
  } finally {
    wire.usingItem = false
    if (!drawn) lowerBow(bot)
  }
}

/** Letting go would loose the arrow, so a player changes to another slot and back. */
function lowerBow (bot) {
  const slot = bot.quickBarSlot
  bot.setQuickBarSlot((slot + 1) % 9)
  bot.setQuickBarSlot(slot)
}

/** The server sends a missile the way that it last heard the head to face. */
function* takeAim (wire) {
  wire.lookAt(wire.aim)
  yield* wire.turning()
  wire.lookAt(wire.aim) // A glance lasts for one move.
}

module.exports = { shoot }
