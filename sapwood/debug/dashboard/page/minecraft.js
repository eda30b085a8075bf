// Minecraft's own part of the page: its clock, its map, and the body's figures.

import { byId, el, meter, show, spoken } from './dom.js'
import { showMap } from './map.js'
import { moodMeters } from './panels.js'

export function minecraftBadges ({ time }) {
  const hour = (time / 1000 + 6) % 24
  const daytime = [hour, (hour % 1) * 60].map((part) => String(Math.floor(part)).padStart(2, '0')).join(':')
  return [['plain', `${daytime} in game`]]
}

export function showMinecraft (frame) {
  const { me, inventory, held, portrait, dimension } = frame
  byId('chart').hidden = false
  byId('order').placeholder = 'get 3 bread then come'
  byId('position').textContent = `${me.position.map(Math.floor).join(' ')} · ${spoken(dimension)}`
  show(byId('vitals'), [me.health, me.food, me.air, portrait.feelings, portrait.mood], () => [
    meter('health', me.health, 20, 'health'),
    meter('food', me.food, 20, 'food'),
    me.air < 300 && meter('air', me.air / 15, 20, 'air'),
    ...moodMeters(portrait)
  ])
  const stacks = Object.entries(inventory)
  show(byId('inventory'), [stacks, held?.item], () =>
    stacks.map(([item, count]) => el('span', item === held?.item ? 'chip held' : 'chip', el('b', '', count), ` ${spoken(item)}`))
  )
  showMap(frame) // last, as it takes the room that the rest has left
}
