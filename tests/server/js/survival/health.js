// Blows, shields, healing, effects, death and respawning. Food does not drain, and armour does not protect.
const { Vec3 } = require('vec3')

const IMMUNE_TICKS = 10
const SHIELD_DELAY = 5
const KNOCKBACK = 0.4
const DEATH_STATUS = 3
const REACH = 6
const DAMAGE = {
  wooden_sword: 4, stone_sword: 5, iron_sword: 6, diamond_sword: 7, wooden_axe: 7, stone_axe: 9, iron_axe: 9
}

exports.server = (serv) => {
  serv.hurt = (victim, amount, cause, by) => {
    const immune = amount < Infinity && (victim.creative || serv.tickCount < victim.hurtAt + IMMUNE_TICKS)
    if (victim.health <= 0 || immune) return false
    if (cause.endsWith('attack') && isShielded(serv, victim, by)) {
      serv.sound(victim, 'item.shield.block')
      return false
    }
    victim.hurtAt = serv.tickCount
    victim.health = Math.max(0, victim.health - amount)
    const source = by ? by.id + 1 : 0
    const sourceTypeId = serv.idIn('damage_type', cause)
    const event = { entityId: victim.id, sourceTypeId, sourceCauseId: source, sourceDirectId: source }
    serv.tellWatchers(victim, 'damage_event', event, { self: true })
    serv.show(victim, 'health', 'float', victim.health)
    if (by && cause.endsWith('attack')) knockBack(serv, victim, by)
    victim.wake?.()
    victim.updateHealth?.(victim.health)
    if (victim.health <= 0) {
      serv.tellWatchers(victim, 'entity_status', { entityId: victim.id, entityStatus: DEATH_STATUS }, { self: true })
      victim.die()
    }
    return true
  }
}

function isShielded (serv, victim, by) {
  const raised = victim.using?.name === 'shield' && serv.tickCount >= victim.using.since + SHIELD_DELAY
  return raised && by && victim.gaze().dot(by.position.minus(victim.position)) > 0
}

function knockBack (serv, victim, by) {
  const { x, z } = victim.position.minus(by.position)
  const velocity = new Vec3(x, 0, z).unit().scale(KNOCKBACK).translate(0, 0.36, 0)
  if (victim.name !== 'player') return victim.velocity.update(velocity)
  const unit = serv.registry.version['<']('1.21.9') ? 8000 : 1
  victim._client.write('entity_velocity', { entityId: victim.id, velocity: velocity.scaled(unit) })
}

exports.tick = (serv) => {
  for (const player of serv.players) {
    const sated = player.food === 20 && player.foodSaturation > 0
    const due = (serv.tickCount - player.hurtAt) % (sated ? 10 : 80) === 0 && serv.tickCount > player.hurtAt
    if (!due || player.food < 18 || player.health <= 0 || player.health >= 20) continue
    player.foodSaturation = Math.max(0, player.foodSaturation - 1.5)
    player.updateHealth(Math.min(20, player.health + 1))
    serv.show(player, 'health', 'float', player.health)
  }
}

exports.player = (player, serv) => {
  const client = player._client
  Object.assign(player, { foodSaturation: 5, hurtAt: serv.tickCount - IMMUNE_TICKS })

  function strike (target) {
    const whole = [...serv.things.values()].find(({ id, kind }) => id < target && target <= id + kind?.parts)
    const victim = whole ?? serv.things.get(target)
    if (victim?.name === 'item') return player.kick('Attempting to attack an invalid entity')
    if (!victim?.health || victim.position.distanceTo(player.position) > REACH + (whole?.width ?? 0) / 2) return
    const weapon = player.held()?.name ?? ''
    const recharge = weapon.endsWith('_sword') ? 12.5 : weapon.endsWith('_axe') ? 25 : 5
    const charge = Math.min(1, (serv.tickCount - (player.struckAt ?? -Infinity) + 0.5) / recharge)
    player.struckAt = serv.tickCount
    const blow = (DAMAGE[weapon] ?? 1) * (0.2 + 0.8 * charge ** 2)
    const offTheHead = whole && target > whole.id + 1
    if (serv.hurt(victim, offTheHead ? blow / 4 + Math.min(blow, 1) : blow, 'player_attack', player)) player.wearOut()
  }
  client.on('use_entity', ({ target, mouse }) => mouse === 1 && strike(target))
  client.on('attack', ({ entityId }) => strike(entityId))

  player.afflict = (name, ticks) => {
    const effect = { entityId: player.id, effectId: serv.registry.effectsByName[name].id }
    client.write('entity_effect', { ...effect, amplifier: 0, duration: ticks, flags: 0 })
    setTimeout(() => client.write('remove_entity_effect', effect), ticks * 50)
  }

  player.die = () => {
    player.deaths++
    player.closeWindow()
    for (const stack of player.slots.filter(Boolean)) serv.dropStack(player.world, player.eyes(), stack, { delay: 40 })
    player.slots.fill(null)
    player.setLevels(0)
    serv.broadcast(`${player.username} died`)
  }
  /** Whoever first leaves the End is nowhere until their client has shown the credits. */
  player.win = () => {
    player.won = true
    client.write('game_state_change', { reason: 'win_game', gameMode: 0 })
  }
  client.on('client_command', ({ actionId }) => {
    if (actionId !== 'perform_respawn' || (player.health > 0 && !player.won)) return
    Object.assign(player, player.won ? { won: false } : { health: 20, food: 20, using: null })
    serv.show(player, 'health', 'float', player.health)
    player.enter(serv.overworld, serv.worldSpawn)
  })
}
