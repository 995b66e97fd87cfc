-- A built-in sort that calls a script to compare: draw order by depth.
local function run_sort(count, rounds)
  local seed, sum = 99, 0
  for _ = 1, rounds do
    local things = {}
    for i = 1, count do
      seed = (seed * 16807) % 2147483647
      things[i] = { depth = seed }
    end
    table.sort(things, function(a, b) return a.depth < b.depth end)
    sum = (sum * 31 + things[math.floor(count / 2) + 1].depth) % 1000000007
  end
  return sum
end

print(string.format("%d", run_sort(5000, 100)))
