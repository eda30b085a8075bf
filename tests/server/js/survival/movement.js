// Moving, looking and crouching. As in the game, a move into a block is undone, and a long fall hurts.
const { Vec3 } = require('vec3')

const SAFE_FALL = 3
const CROUCHING = 0x02
const CUSHIONS = /^(water|ladder|scaffolding|.*vines?(_plant)?)$/
const RADIANS = Math.PI / 180

exports.player = (player, serv) => {
  const client = player._client
  let [teleports, confirmed, fallen] = [0, 0, 0]
  const isStuckAt = (position) => player.world.obstruction(position, player.width, player.height) !== undefined

  player.sendSelfPosition = (position = player.position) => {
    player.position = position.clone()
    fallen = 0
    const { yaw, pitch } = player
    client.write('position', { ...position, dx: 0, dy: 0, dz: 0, yaw, pitch, flags: 0, teleportId: ++teleports })
  }
  client.on('teleport_confirm', ({ teleportId }) => { confirmed = teleportId })

  function move ({ x, y, z, yaw, pitch, flags, onGround = flags.onGround }) {
    if (confirmed !== teleports) return
    if (yaw !== undefined) Object.assign(player, { yaw, pitch })
    player.onGround = onGround
    if (x !== undefined && !player.boat) {
      const position = new Vec3(x, y, z)
      if (player.locked && position.xzDistanceTo(player.position) > 0) return player.sendSelfPosition()
      if (isStuckAt(position) && !isStuckAt(player.position)) return player.sendSelfPosition()
      fallen += Math.max(0, player.position.y - y)
      player.position = position
    }
    if (CUSHIONS.test(player.world.block(player.position.floored()).name)) fallen = 0
    if (onGround && fallen > SAFE_FALL + 0.01) serv.hurt(player, Math.ceil(fallen - SAFE_FALL - 0.01), 'fall')
    if (onGround) fallen = 0
  }
  for (const packet of ['position', 'look', 'position_look', 'flying']) client.on(packet, move)

  player.eyes = () => player.position.offset(0, player.sneaking ? 1.27 : 1.62, 0)
  player.gaze = () => {
    const [yaw, pitch] = [player.yaw * RADIANS, player.pitch * RADIANS]
    return new Vec3(-Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch))
  }
  /** A server allows a block more than a client's reach of 4.5. */
  player.reaches = (at) => player.eyes().max(at).min(at.offset(1, 1, 1)).distanceTo(player.eyes()) <= 5.5

  function crouch (down) {
    player.sneaking = down
    serv.show(player, 'shared_flags', 'byte', down ? CROUCHING : 0)
  }
  // The key alone counts from 1.21.6, and the action alone before it.
  if (serv.registry.version['>=']('1.21.6')) client.on('player_input', ({ inputs }) => crouch(inputs.shift))
  client.on('entity_action', ({ actionId }) => {
    if (/_sneaking$/.test(actionId)) crouch(actionId === 'start_sneaking')
    if (/_sprinting$/.test(actionId)) player.sprinting = actionId === 'start_sprinting'
    if (actionId === 'stop_sleeping') player.wake()
  })
  client.on('arm_animation', () => serv.tellWatchers(player, 'animation', { entityId: player.id, animation: 0 }))
}
