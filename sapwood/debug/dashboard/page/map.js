// The world from above, north up, with the bot in the middle.

import { byId, el, set, spoken } from './dom.js'

const BLOCKS_ACROSS = 48
const UNITS_ACROSS = 960
const COLOURS = { hostile: '#ff5252', player: '#40c4ff', creature: '#f5f5f5', item: '#ffe066', projectile: '#ff9f43' }
const TARGET = '#ffb300'
const ground = document.createElement('canvas')
let area = null

export const mapStamp = () => area?.stamp ?? ''

function paintGround (map) {
  area = map
  ground.width = ground.height = map.size
  const rgb = atob(map.pixels)
  const rgba = Uint8ClampedArray.from({ length: map.size ** 2 * 4 }, (_, at) =>
    at % 4 === 3 ? 255 : rgb.charCodeAt(at - (at >> 2))
  )
  ground.getContext('2d').putImageData(new ImageData(rgba, map.size), 0, 0)
}

function key (name, colour, shape = 'dot') {
  const swatch = el('i', shape)
  swatch.style.color = colour
  return el('span', '', swatch, name)
}

byId('legend').append(
  key('bot', '#fff', 'arrow'), ...Object.entries(COLOURS).map((each) => key(...each)),
  key('path', '#fff', 'stroke'), key('target', TARGET, 'ring')
)

export function showMap ({ map, me, entities, path, target }) {
  if (map) paintGround(map)
  const canvas = byId('map')
  const pen = canvas.getContext('2d')
  set(canvas, { width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio })
  const zoom = canvas.width / UNITS_ACROSS
  const scale = UNITS_ACROSS / BLOCKS_ACROSS
  pen.scale(zoom, zoom)
  const place = ([x, , z]) => [
    UNITS_ACROSS / 2 + (x - me.position[0]) * scale,
    canvas.height / zoom / 2 + (z - me.position[2]) * scale
  ]
  const shape = (trace, fill, stroke = '#10140f', width = 3) => {
    pen.beginPath()
    trace()
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width })
    pen.fill()
    pen.stroke()
  }
  const labelled = []
  const label = (text, [x, y]) => {
    if (labelled.some((at) => Math.abs(at[0] - x) < 100 && Math.abs(at[1] - y) < 24)) return // it would hide another
    labelled.push([x, y])
    Object.assign(pen, { fillStyle: '#fff', strokeStyle: '#10140f', lineWidth: 6 })
    pen.strokeText(text, x, y - 18)
    pen.fillText(text, x, y - 18)
  }
  Object.assign(pen, { imageSmoothingEnabled: false, font: '600 25px system-ui', textAlign: 'center', lineJoin: 'round' })
  pen.drawImage(ground, ...place([area.west, 0, area.north]), area.size * scale, area.size * scale)

  const waypoints = path.map(([x, y, z]) => place([x + 0.5, y, z + 0.5]))
  shape(() => waypoints.forEach((point) => pen.lineTo(...point)), 'transparent', '#fff', 5)
  const goal = target ? place(target) : waypoints.at(-1)
  if (goal) shape(() => pen.arc(...goal, 16, 0, 7), 'transparent', TARGET, 5)
  for (const entity of entities) {
    const at = place(entity.position)
    shape(() => pen.arc(...at, entity.kind === 'item' ? 6 : 10, 0, 7), COLOURS[entity.kind] ?? COLOURS.creature)
    if (entity.kind === 'player' || entity.kind === 'hostile') label(entity.label ?? spoken(entity.name), at)
  }
  const [x, y] = place(me.position)
  const corner = (turn, length) => pen.lineTo(x - Math.sin(me.yaw + turn) * length, y - Math.cos(me.yaw + turn) * length)
  shape(() => [[0, 18], [2.4, 15], [Math.PI, 4], [-2.4, 15], [0, 18]].forEach((each) => corner(...each)), '#fff')
}
