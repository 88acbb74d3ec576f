-- For wrk: enters the next deal on each sheet in turn. The file has a line of id, code and next number for each.

local sheets, turn = {}, 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    local id, code, number = line:match("(%S+) (%S+) (%d+)")
    table.insert(sheets, {id = id, code = code, number = tonumber(number)})
  end
end

function request()
  -- wrk makes its first request only to check it, so that turn must not count.
  local sheet = sheets[turn % #sheets + 1]
  local body = '{"number": %d, "key": "%d", "declarer": %d, "game": "grand", "matadors": 2, "won": true}'
  local headers = {["Content-Type"] = "application/json", Authorization = "Bearer " .. sheet.code}
  local path, number = "/api/v1/sheets/" .. sheet.id .. "/deals", sheet.number
  if turn > 0 then sheet.number = number + 1 end
  turn = turn + 1
  return wrk.format("POST", path, headers, body:format(number, number, 1 + number % 4))
end
