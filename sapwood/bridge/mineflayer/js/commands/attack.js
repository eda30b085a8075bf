const { Failure } = require('../script')

// A server kicks whoever hits one of these.
const UNTOUCHABLE = /^(item|experience_orb|trident)$|arrow$/

function* attack (bot, wire, { target }) {
  if (target === undefined) {
    bot.swingArm()
    return yield* wire.roundTrip()
  }
  const entity = findEntity(bot, target)
  if (UNTOUCHABLE.test(entity.name)) throw new Failure('no_target', `${entity.name} cannot be hit`)

  let hurt = false
  const watch = ({ entityId }) => { hurt ||= entityId === target }
  bot._client.on('damage_event', watch)
  try {
    wire.lookAt(middleOf(entity))
    bot.attack(entity)
    yield* wire.roundTrip()
  } finally {
    bot._client.off('damage_event', watch)
  }
  if (!hurt) throw new Failure('refused', `the ${entity.name} took no damage`)
}

function findEntity (bot, id) {
  const entity = bot.entities[id]
  if (!entity || entity === bot.entity) throw new Failure('no_target', 'it is gone')
  return entity
}

const middleOf = (entity) => entity.position.offset(0, entity.height / 2, 0)

module.exports = { attack, findEntity, middleOf }
