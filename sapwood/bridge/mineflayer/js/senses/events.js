// Turns packets into the events of Python's `sapwood.bridge.events`.
const { listenToChat } = require('./chat')
const { metadata } = require('./metadata')
const { triple } = require('./self')

/** The animations of the main arm and of the other, which Mineflayer takes for eating. */
const SWINGS = [0, 3]

function listen (bot, tell) {
  listenToChat(bot, tell)
  const client = bot._client

  client.on('damage_event', ({ entityId, sourceTypeId, sourceCauseId }) => {
    const by = sourceCauseId ? sourceCauseId - 1 : undefined
    tell({ type: 'hurt', entity: entityId, by, cause: bot.serverNames.damage_type?.[sourceTypeId] })
  })
  const died = (entity) => tell({ type: 'died', entity: entity.id, at: triple(entity.position) })
  bot.on('death', () => died(bot.entity))
  bot.on('entityDead', (entity) => entity === bot.entity || died(entity))
  client.on('animation', ({ entityId, animation }) => {
    if (SWINGS.includes(animation)) tell({ type: 'swung', entity: entityId })
  })
  bot.on('soundEffectHeard', (sound, at) => {
    tell({ type: 'sounded', sound: sound.replace('minecraft:', ''), at: triple(at) })
  })
  // An explosion's sound comes in its own packet, whose position has been a `center` since 1.21.9.
  client.on('explosion', (packet) => {
    tell({ type: 'sounded', sound: 'entity.generic.explode', at: triple(packet.center ?? packet) })
  })

  // Mineflayer repeats 'entityCrouch' whenever any other flag of a crouching player changes.
  const crouching = new WeakSet()
  for (const [name, down] of [['entityCrouch', true], ['entityUncrouch', false]]) {
    bot.on(name, (entity) => {
      if (entity === bot.entity || crouching.has(entity) === down) return
      crouching[down ? 'add' : 'delete'](entity)
      tell({ type: 'crouched', entity: entity.id, down })
    })
  }

  client.on('collect', ({ collectedEntityId: drop, collectorEntityId: entity, pickupItemCount: count }) => {
    const dropped = bot.entities[drop]
    const item = dropped.name === 'item' && bot.registry.items[metadata(bot, dropped, 'item')?.itemId]
    if (item) tell({ type: 'collected', entity, drop, item: item.name, count })
  })

  bot.on('playerJoined', ({ username }) => username === bot.username || tell({ type: 'joined', player: username }))
  bot.on('playerLeft', ({ username }) => tell({ type: 'left', player: username }))
}

module.exports = { listen }
