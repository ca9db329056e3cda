/** @type {{ title: string, lab: import("../state.js").Lab }[]} */
export const starters = [
  {
    title: "Take 1, 3 or 4",
    lab: {
      name: "take",
      source: `# Take 1, 3 or 4 stones from the heap.
def moves(n):
    return [n - k for k in (1, 3, 4) if k <= n]
`,
      expression: "take(n)",
      ranges: "n=0..69",
      at: "n=1e18",
    },
  },
  {
    title: "At most half",
    lab: {
      name: "halve",
      source: `# Take at least one stone, and at most half.
def moves(n):
    return [n - k for k in range(1, n // 2 + 1)]
`,
      expression: "halve(n)",
      ranges: "n=1..200",
      at: "n=1e18",
    },
  },
  {
    title: "Take or cut",
    lab: {
      name: "cut",
      source: `# Take any number of stones, or cut the heap in two.
def moves(n):
    cuts = [split(k, n - k) for k in range(1, n // 2 + 1)]
    return list(range(n)) + cuts
`,
      expression: "cut(n)",
      ranges: "n=0..99",
      at: "n=1e18",
    },
  },
  {
    title: "Corner the queen",
    lab: {
      name: "queen",
      source: `# A queen moves left, up, or diagonally to the corner.
def moves(a, b):
    left = [(a, j) for j in range(b)]
    up = [(i, b) for i in range(a)]
    both = [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    return left + up + both
`,
      expression: "queen(a, b)",
      ranges: "a=0..39 b=0..39",
      at: "",
    },
  },
  {
    title: "Cutcake",
    lab: {
      name: "cake",
      source: `# Left cuts between columns, and Right between rows.
def left(a, b):
    return [split((a, j), (a, b - j)) for j in range(1, b)]

def right(a, b):
    return [split((i, b), (a - i, b)) for i in range(1, a)]
`,
      expression: "cake(a, b)",
      ranges: "a=1..12 b=1..12",
      at: "",
    },
  },
];
