// The tree as an outline. The active path and the plan are open; the rest folds away until it is clicked.

import { byId, el, show } from './dom.js'

const MARKS = { RUNNING: '●', SUCCESS: '✓', FAILURE: '✗', WAITING: '◌', INVALID: '○' }
const FAMILIES = { reflex: 'reflex', selector: 'first that can', sequence: 'in order', parallel: 'side by side' }
const KINDS = new Map([['Choose', "the model's choice"], ['RandomChoice', 'at random'], ['Parallel', 'in parallel']])
const chosen = new Map()
let latest = []
let activeTip = ''

function grow (rows) {
  const path = []
  for (const [depth, family, kind, name, status, message] of rows) {
    const parent = path[depth - 1]
    const key = `${parent?.key ?? ''}/${parent?.children.length ?? 0} ${name}`
    path[depth] = { key, family, kind, name, status, message, children: [] }
    parent?.children.push(path[depth])
  }
  return path[0]
}

const size = (node) => node.children.reduce((sum, child) => sum + size(child), node.children.length)

function runningReflex (node) {
  if (node.status !== 'RUNNING') return null
  return node.family === 'reflex' ? node : node.children.map(runningReflex).find(Boolean)
}

/** `planned` is true within the conscious branch, whose plan stays open while a reflex holds it up. */
function draw (node, inhibitor, planned) {
  const inPlan = planned || node.kind === 'Work'
  const byDefault = byId('unfold').checked || node.status === 'RUNNING' || (inPlan && node.status !== 'SUCCESS')
  const open = node.children.length > 0 && (chosen.get(node.key) ?? byDefault)
  const dormant = node.family === 'reflex' && !open && ['WAITING', 'INVALID'].includes(node.status) && !node.message
  const row = dormant
    ? el('div', inhibitor ? 'dormant held' : 'dormant', node.name)
    : el(
      'div', `node ${node.status.toLowerCase()}`,
      el('span', 'mark', MARKS[node.status]),
      el('span', 'name', node.name),
      el('span', 'kind', node.children.length > 0 && (KINDS.get(node.kind) ?? FAMILIES[node.family] ?? node.kind.toLowerCase())),
      node.children.length > 0 && !open && el('span', 'folded', `+${size(node)}`),
      inhibitor && el('span', 'inhibited', `inhibited by ${inhibitor.name}`),
      node.message && el('span', 'message', node.message)
    )
  row.title = `${node.kind}: ${inhibitor ? `inhibited by ${inhibitor.name}` : node.status}`
  if (node.children.length) {
    row.classList.add('parent')
    row.onpointerdown = () => {
      chosen.set(node.key, !open)
      showTree(latest)
    }
  }
  if (!open) return row
  let winner = null
  const children = node.children.map((child) => {
    const drawn = draw(child, winner, inPlan)
    if (node.family === 'selector') winner ??= runningReflex(child)
    return drawn
  })
  return el('div', '', row, el('div', `children ${node.status.toLowerCase()}`, ...children))
}

export function showTree (rows) {
  latest = rows
  const panel = byId('tree')
  if (!show(panel, [rows, [...chosen], byId('unfold').checked], () => [draw(grow(rows))])) return
  const tip = panel.querySelector('.children.running > .node.running')
  if (tip && tip.querySelector('.name').textContent !== activeTip) {
    activeTip = tip.querySelector('.name').textContent
    const top = tip.getBoundingClientRect().top - panel.getBoundingClientRect().top
    if (top < 0 || top > panel.clientHeight - 40) panel.scrollTop += top - panel.clientHeight / 2
  }
}

byId('unfold').onchange = () => {
  chosen.clear()
  showTree(latest)
}
