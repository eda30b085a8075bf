const { isBoat } = require('../helm')
const { metadata } = require('../senses/metadata')
const { Failure, until } = require('../script')
const { vec } = require('../wire')

const EFFECT_TICKS = 6
// A server kicks whoever hits one of these.
const UNTOUCHABLE = /^(item|experience_orb|trident)$|arrow$/

/** A `click` says where a part of a dragon is, which is no entity of its own to a client. */
function* attack (bot, wire, { target, click }) {
  if (target === undefined) {
    bot.swingArm()
    return yield* wire.roundTrip()
  }
  const entity = click ? dragonOf(bot, target) : findEntity(bot, target)
  if (UNTOUCHABLE.test(entity.name)) throw new Failure('no_target', `${entity.name} cannot be hit`)

  let hurt = false
  const dents = metadata(bot, entity, 'hurtdir')
  const watch = ({ entityId }) => { hurt ||= entityId === entity.id }
  bot._client.on('damage_event', watch)
  try {
    wire.lookAt(click ? vec(click.point) : middleOf(entity))
    bot.attack({ id: target })
    yield* wire.roundTrip()
    // A crystal is never hurt: it is gone, which a server tells at the end of its tick.
    if (entity.name === 'end_crystal') hurt = yield* until(() => !bot.entities[target], EFFECT_TICKS)
    // Nor is a boat, which rocks the other way at each blow.
    const rocked = () => !bot.entities[target] || metadata(bot, entity, 'hurtdir') !== dents
    if (isBoat(entity)) hurt = yield* until(rocked, EFFECT_TICKS)
  } finally {
    bot._client.off('damage_event', watch)
  }
  if (!hurt) throw new Failure('refused', `the ${entity.name} took no damage`)
}

function dragonOf (bot, part) {
  const dragons = Object.values(bot.entities).filter(({ id, name }) => name === 'ender_dragon' && id < part)
  return findEntity(bot, dragons.at(-1)?.id)
}

function findEntity (bot, id) {
  const entity = bot.entities[id]
  if (!entity || entity === bot.entity) throw new Failure('no_target', 'it is gone')
  return entity
}

const middleOf = (entity) => entity.position.offset(0, entity.height / 2, 0)

module.exports = { attack, findEntity, middleOf }
