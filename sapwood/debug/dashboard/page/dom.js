// Every string reaches the page as a text node, so nothing that a player or a model writes is ever markup.

export const byId = (id) => document.getElementById(id)

export function el (tag, className, ...children) {
  const element = document.createElement(tag)
  if (className) element.className = className
  element.append(...children.filter((child) => child || child === 0))
  return element
}

export const set = Object.assign

export const button = (className, onclick, ...children) => set(el('button', className, ...children), { type: 'button', onclick })

/** An element with a key stays the same element for as long as that key is drawn, wherever it moves. */
export const keyed = (key, element) => set(element, { key: String(key) })

export function meter (label, value, most, kind, text = `${Math.ceil(value)}/${most}`) {
  const fill = el('span', `fill ${kind}`)
  fill.style.width = `${Math.min(100, Math.max(0, (100 * value) / most))}%`
  return el('div', 'meter', el('span', 'label', label), el('span', 'track', fill), el('span', 'value', text))
}

function update (old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data
    return
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name)
  for (const { name, value } of fresh.attributes) {
    if (name === 'style') old.style.cssText = value // the page's policy forbids it as an attribute
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  }
  old.onclick = fresh.onclick
  patch(old, [...fresh.childNodes])
}

function patch (container, children) {
  const identity = (node) => `${node.nodeName} ${node.key ?? ''}`
  const spare = Map.groupBy(container.childNodes, identity)
  const wanted = children.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift()
    if (old) update(old, fresh)
    return old ?? fresh
  })
  for (const unused of [...spare.values()].flat()) unused.remove()
  wanted.forEach((node, at) => {
    if (container.childNodes[at] !== node) container.insertBefore(node, container.childNodes[at] ?? null)
  })
}

const shown = new WeakMap()

/** Redraw a container if its data has changed. It is done in place, which keeps focus, clicks and scrolling. */
export function show (container, data, draw) {
  const stamp = JSON.stringify(data)
  if (shown.has(container) && shown.get(container) === stamp) return false
  shown.set(container, stamp)
  patch(container, draw().filter(Boolean))
  return true
}

export const pressed = (isPressed, element) => set(element, { ariaPressed: isPressed })
export const hint = (text) => el('p', 'empty', text)

let ticksASecond = 20

export const setRate = (rate) => { ticksASecond = rate }
export const toSeconds = (ticks) => ticks / ticksASecond

export function clock (tick) {
  const seconds = toSeconds(tick)
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`
}

export const spoken = (name) => name.replaceAll('_', ' ')
export const percent = (part, whole) => `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`
