-- Path-finding over two-dimensional arrays: breadth-first distances in a maze.
local function distances_from(walls, side, start)
  local steps, distance = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }, {}
  for x = 1, side do
    local column = {}
    for y = 1, side do column[y] = -1 end
    distance[x] = column
  end
  local queue_x, queue_y, total, head, tail = { start }, { start }, 0, 1, 1
  distance[start][start] = 0
  while head <= tail do
    local x, y = queue_x[head], queue_y[head]
    for way = 1, 4 do
      local nx, ny = x + steps[way][1], y + steps[way][2]
      if nx >= 1 and ny >= 1 and nx <= side and ny <= side and not walls[nx][ny] and distance[nx][ny] < 0 then
        distance[nx][ny] = distance[x][y] + 1
        total, tail = total + distance[nx][ny], tail + 1
        queue_x[tail], queue_y[tail] = nx, ny
      end
    end
    head = head + 1
  end
  return total
end

local function run_flood(side, rounds)
  local seed, walls, sum = 7, {}, 0
  for x = 1, side do
    walls[x] = {}
    for y = 1, side do
      seed = (seed * 16807) % 2147483647
      walls[x][y] = seed % 4 == 0
    end
  end
  for round = 0, rounds - 1 do sum = sum + distances_from(walls, side, round % side + 1) end
  return sum
end

print(string.format("%d", run_flood(100, 300)))
