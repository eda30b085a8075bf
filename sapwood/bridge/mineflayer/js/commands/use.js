const { Failure, until } = require('../script')
const { isSleeping, metadata } = require('../senses/metadata')
const { WORN_SLOTS } = require('../senses/self')
const { vec } = require('../wire')
const { findEntity, middleOf } = require('./attack')

const EFFECT_TICKS = 6
const EATING_TICKS = 60
const FULL = 20
/** A gate opens away from where the player faces. */
const SWINGS_AWAY = /fence_gate$/
const ALWAYS_SWALLOWED = /golden_apple|chorus_fruit|^potion|milk_bucket|honey_bottle|suspicious_stew/

function* use (bot, wire, { target, offhand = false, hold = false, click }) {
  const held = () => offhand ? bot.inventory.slots[WORN_SLOTS.offhand] : bot.heldItem
  if (click) yield* useBlock(bot, wire, click, held, offhand)
  else if (target !== undefined) yield* useEntity(bot, wire, findEntity(bot, target), held, offhand)
  else if (held()?.name === 'fishing_rod') yield* useRod(bot, wire, offhand)
  else yield* useItem(bot, wire, held, offhand, hold)
}

/** Whether what `describe` reads changes: the only way to tell that a right click did anything. */
function watching (describe) {
  const before = JSON.stringify(describe())
  return () => JSON.stringify(describe()) !== before
}

const summary = (item) => item && [item.type, item.count, item.durabilityUsed]

function* useBlock (bot, wire, click, held, offhand) {
  const at = vec(click.block)
  const changed = watching(() => [
    bot.world.getBlockStateId(at), summary(held()), bot.currentWindow?.id, isSleeping(bot, bot.entity)
  ])
  wire.windowAt = click.block
  wire.lookAt(vec(click.point))
  if (click.bucket || SWINGS_AWAY.test(bot.blockAt(at)?.name)) {
    yield* wire.turning()
    wire.lookAt(vec(click.point)) // A glance lasts for one move.
  }
  // The server finds a bucket's block for itself, along the line of sight.
  if (click.bucket) wire.useItem(offhand)
  else wire.clickBlock(click, offhand)
  yield* wire.acknowledgement()
  if (!(yield* until(changed, EFFECT_TICKS))) throw new Failure('refused', 'nothing happened')
  yield* wire.awaitServer(() => wire.windows.known)
}

function* openWindow (bot, wire, click) {
  yield* useBlock(bot, wire, click, () => null, false)
  if (!bot.currentWindow) throw new Failure('no_target', 'no window opened')
}

function* useEntity (bot, wire, entity, held, offhand) {
  const changed = watching(() => [
    summary(held()), bot.currentWindow?.id, wire.helm.vehicle?.id, metadata(bot, entity, 'flags')
  ])
  wire.windowAt = null
  wire.lookAt(middleOf(entity))
  const location = middleOf(entity).minus(entity.position) // From 26.1 a click says where on the entity it fell.
  bot._client.write('use_entity', {
    target: entity.id, mouse: 0, hand: Number(offhand), sneaking: wire.sneaking, location
  })
  bot.swingArm()
  yield* wire.roundTrip()
  if (!(yield* until(changed, EFFECT_TICKS))) throw new Failure('refused', 'nothing happened')
  yield* wire.awaitServer(() => wire.windows.known)
}

function* useRod (bot, wire, offhand) {
  const changed = watching(() => Object.values(bot.entities).some(({ anglerId }) => anglerId === bot.entity.id))
  wire.useItem(offhand)
  bot.swingArm(offhand ? 'left' : 'right')
  yield* wire.acknowledgement()
  if (!(yield* until(changed, EFFECT_TICKS))) throw new Failure('refused', 'nothing happened')
}

function* useItem (bot, wire, held, offhand, hold) {
  const item = held()
  if (!item) throw new Failure('missing_item', 'the hand is empty')
  const always = ALWAYS_SWALLOWED.test(item.name)
  const swallowed = always || (item.name in bot.registry.foodsByName && !item.name.endsWith('_bucket'))
  if (swallowed && !always && bot.food >= FULL) throw new Failure('refused', 'not hungry')

  // A pickup may add to the stack, so only a fall in its count means that one was used.
  let { count } = item
  const used = () => {
    const now = held()
    if (now?.type !== item.type || now.count < count) return true
    count = now.count
    return false
  }
  wire.useItem(offhand)
  wire.usingItem = true
  try {
    while (hold) yield
    yield* wire.acknowledgement()
    if (!(yield* until(used, swallowed ? EATING_TICKS : EFFECT_TICKS))) throw new Failure('refused', 'nothing happened')
  } finally {
    wire.usingItem = false
    wire.releaseItem()
  }
}

module.exports = { use, openWindow }
