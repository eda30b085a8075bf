// Every string reaches the page as a text node, so nothing that a player or a model writes is ever markup.

export const byId = (id) => document.getElementById(id)

export function el (tag, className, ...children) {
  const element = document.createElement(tag)
  if (className) element.className = className
  element.append(...children.filter((child) => child || child === 0))
  return element
}

export function meter (label, value, most, kind, text = `${Math.ceil(value)}/${most}`) {
  const fill = el('span', `fill ${kind}`)
  fill.style.width = `${Math.min(100, Math.max(0, (100 * value) / most))}%`
  return el('div', 'meter', el('span', 'label', label), el('span', 'track', fill), el('span', 'value', text))
}

const shown = new WeakMap()

/** Redraw a container only when its data has changed, which keeps selections and scrolling. */
export function show (container, data, draw) {
  const stamp = JSON.stringify(data)
  if (shown.get(container) === stamp) return false
  shown.set(container, stamp)
  container.replaceChildren(...draw().filter(Boolean))
  return true
}

let ticksASecond = 20

export const setRate = (rate) => { ticksASecond = rate }
export const toSeconds = (ticks) => ticks / ticksASecond

export function clock (tick) {
  const seconds = toSeconds(tick)
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`
}

export const spoken = (name) => name.replaceAll('_', ' ')
