// Mobs. A zombie or a witch makes straight for the nearest player and hops up steps; the rest stand still.
const { Vec3 } = require('vec3')
const { drift } = require('./falling')

const GRAVITY = 0.08
const JUMP = 0.5
const SIGHT = 35
const FARMER = { villagerType: 2, villagerProfession: 5, level: 1 }
const SHEARED = 0x10
const KINDS = {
  zombie: { health: 20, loot: 'rotten_flesh', pace: 0.114, range: 1.4, pause: 20, damage: 3, cause: 'mob_attack' },
  witch: { health: 26, loot: 'redstone', pace: 0.135, range: 8, pause: 60, damage: 6, cause: 'indirect_magic' },
  cow: { health: 10, loot: 'beef' },
  pig: { health: 10, loot: 'porkchop' },
  sheep: { health: 8, loot: 'mutton' },
  chicken: { health: 4, loot: 'chicken' },
  ender_dragon: { health: 200, parts: 8 }
}

exports.server = (serv) => {
  serv.summon = (world, name, position, still = false, size = 1, baby = false) => {
    const kind = KINDS[name] ?? { health: 20 }
    const mob = serv.addThing({ name, kind, world, position, still, health: kind.health, velocity: new Vec3(0, 0, 0) })
    mob.readyAt = serv.tickCount + (kind.range > 2 ? kind.pause / 2 : 0)
    serv.show(mob, 'health', 'float', mob.health)
    serv.entityMaxId += kind.parts ?? 0
    if (size > 1) serv.show(mob, 'size', 'int', size)
    if (name === 'villager') serv.show(mob, 'villager_data', 'villager_data', FARMER)
    if (baby) serv.show(mob, 'baby', 'boolean', true)
    mob.die = () => {
      serv.things.delete(mob.id)
      if (kind.loot) serv.dropStack(world, mob.position, { name: kind.loot, count: 1 })
    }
    return mob
  }
}

exports.player = (player, serv) => {
  player._client.on('use_entity', ({ target, mouse }) => {
    const mob = serv.things.get(target)
    if (mouse === 1 || mob?.name !== 'sheep' || mob.shown.wool || player.held()?.name !== 'shears') return
    serv.show(mob, 'wool', 'byte', SHEARED)
    serv.dropStack(mob.world, mob.position.offset(0, 1, 0), { name: 'white_wool', count: 2 })
    player.wearOut()
  })
}

exports.tick = (serv) => {
  for (const mob of serv.things.values()) {
    if (!mob.kind?.health || mob.kind.parts) continue
    if (mob.kind.damage && !mob.still) hunt(serv, mob)
    if (drift(mob, GRAVITY) && mob.onGround) mob.velocity.y = JUMP
  }
}

function hunt (serv, mob) {
  const distance = (player) => player.position.distanceTo(mob.position)
  const [prey] = serv.players
    .filter((player) => player.seen.has(mob.id) && !player.creative && player.health > 0 && distance(player) < SIGHT)
    .sort((a, b) => distance(a) - distance(b))
  if (!prey) return

  const { pace, range, pause, damage, cause } = mob.kind
  const way = prey.position.minus(mob.position)
  mob.yaw = Math.atan2(-way.x, way.z) * 180 / Math.PI
  if (distance(prey) > range) {
    const step = new Vec3(way.x, 0, way.z).unit().scale(pace)
    const reeling = serv.tickCount < mob.hurtAt + 8
    if (!reeling) mob.velocity.set(step.x, mob.velocity.y, step.z)
  } else if (serv.tickCount >= mob.readyAt && canSee(mob, prey)) {
    mob.readyAt = serv.tickCount + pause
    if (mob.name === 'witch') serv.sound(mob, 'entity.witch.throw')
    else serv.tellWatchers(mob, 'animation', { entityId: mob.id, animation: 0 })
    serv.hurt(prey, damage, cause, mob)
  }
}

function canSee (mob, prey) {
  const from = mob.position.offset(0, 1.6, 0)
  const way = prey.eyes().minus(from)
  for (let part = 0; part < 1; part += 0.25 / way.norm()) {
    if (mob.world.block(from.plus(way.scaled(part)).floored()).boundingBox === 'block') return false
  }
  return true
}
