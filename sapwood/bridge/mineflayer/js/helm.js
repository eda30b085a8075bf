// A seat in a boat. The client of whoever sits in front moves the boat, and tells the server where it is.
const { Vec3 } = require('vec3')
const { Failure, until } = require('./script')
const { signedAngle } = require('./senses/self')

const HALF_WIDTH = 1.375 / 2
/** Above the floor of a cell of still water, a boat's keel; and above the keel, a rider's feet. */
const [FLOATING, SEAT] = [0.52, -0.4125]
const [THRUST, TURNING_THRUST, INERTIA, TURN] = [0.04, 0.005, 0.9, Math.PI / 180]
const STILL = { turn: 0, ahead: false }
const LEAVING_TICKS = 20
const WATER = /^(water|kelp|seagrass|tall_seagrass)$/

const isBoat = (entity) => /(boat|raft)$/.test(entity.name)

class Helm {
  /** What the body rides, if anything. */
  vehicle = null
  /** Whether that is a boat, and the body sits in front. */
  rows = false
  /** Which way to turn in the next tick (1 is left), and whether to go ahead. */
  paddles = STILL
  stroke = STILL

  constructor (bot, wire) {
    this.bot = bot
    this.wire = wire
    const client = bot._client
    // Mineflayer would stop its ticks, and never learns that the body has got out.
    bot.removeAllListeners('mount')
    client.on('set_passengers', ({ entityId, passengers }) => {
      if (passengers.includes(bot.entity.id)) this.board(bot.entities[entityId], passengers[0] === bot.entity.id)
      else if (entityId === this.vehicle?.id) this.board(null)
    })
    client.on('vehicle_move', ({ x, y, z }) => this.rows && this.settle(new Vec3(x, y, z)))
    bot.on('entityGone', (entity) => entity === this.vehicle && this.board(null))
    for (const packet of ['login', 'respawn']) client.on(packet, () => this.board(null))
    bot.prependListener('physicsTick', () => this.vehicle && this.ride())
  }

  board (vehicle, inFront = false) {
    this.vehicle = vehicle
    this.rows = Boolean(vehicle && inFront && isBoat(vehicle))
    if (this.rows) this.settle(vehicle.position)
  }

  settle (position) {
    const { yaw } = this.vehicle
    Object.assign(this, { position: position.clone(), velocity: new Vec3(0, 0, 0), yaw, spin: 0 })
    this.layer = Math.floor(position.y - 0.1)
    if (this.floats(position)) this.position.y = this.layer + FLOATING
  }

  /** Mineflayer's physics has moved the body as if it were on foot, which this undoes. */
  ride () {
    const { entity } = this.bot
    if (this.rows) this.drift()
    entity.position.update(this.vehicle.position.offset(0, SEAT, 0))
    entity.velocity.update(this.rows ? this.velocity : new Vec3(0, 0, 0))
    Object.assign(entity, { onGround: false, isInWater: false })
  }

  drift () {
    const { turn, ahead } = this.stroke = this.paddles
    const { position, velocity } = this
    this.paddles = STILL
    this.spin = this.spin * INERTIA + turn * TURN
    this.yaw = signedAngle(this.yaw + this.spin)
    const thrust = ahead ? THRUST : TURNING_THRUST * Math.abs(turn)
    velocity.scale(INERTIA).translate(-Math.sin(this.yaw) * thrust, 0, -Math.cos(this.yaw) * thrust)
    if (!this.floats(position.offset(velocity.x, 0, 0))) velocity.x = 0
    if (!this.floats(position.plus(velocity))) velocity.z = 0
    this.vehicle.position.update(position.add(velocity))
    if (thrust) this.bot.look(this.yaw, 0, true)
  }

  floats ({ x, z }) {
    for (let east = Math.floor(x - HALF_WIDTH); east <= x + HALF_WIDTH; east++) {
      for (let south = Math.floor(z - HALF_WIDTH); south <= z + HALF_WIDTH; south++) {
        const [water, above] = [0, 1].map((up) => this.bot.blockAt(new Vec3(east, this.layer + up, south), false))
        if (!WATER.test(water?.name) || above.shapes.length) return false
      }
    }
    return true
  }

  /** What takes the place of a move on foot, each tick. */
  sendMove (rotation) {
    const { _client: client } = this.bot
    client.send('look', { ...rotation, onGround: false, flags: { onGround: false } })
    if (!this.rows) return
    const { turn, ahead } = this.stroke
    client.send('steer_boat', { leftPaddle: ahead || turn < 0, rightPaddle: ahead || turn > 0 })
    client.send('vehicle_move', { ...this.position, yaw: 180 - this.yaw / TURN, pitch: 0, onGround: false })
  }

  /** A crouch asks to get out, and the server says where to. */
  * leave () {
    this.wire.crouch(true)
    try {
      if (!(yield* until(() => !this.vehicle, LEAVING_TICKS))) throw new Failure('refused', 'it cannot get out')
    } finally {
      this.wire.crouch(this.wire.sneaking)
    }
    yield* this.wire.roundTrip()
  }
}

module.exports = { Helm, INERTIA, isBoat }
