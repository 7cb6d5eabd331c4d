# Checks that each key in .ci/window had its effect. The input is the recording's steps, in which a0 is the player.
def must(condition; complaint): if condition then empty else "window: \(complaint)\n" | halt_error(1) end;

# R places the player, and the first R is where the script takes over.
(map(.op == "place" and .actor == "a0") | indices(true)) as $restarts
| .[$restarts[0]:]
| map(select(.op == "move" and .actor == "a0")) as $moves
| [$moves[49, 79, 99, 105, 125].expect.at] as [$jump, $drop, $right, $left, $up]
| must($restarts | length == 2; "R was pressed twice, but the player was placed at steps \($restarts)"),
  must($moves | length == 126; "N was pressed 126 times while paused, but the player moved \($moves | length) times"),
  must($jump == [80, 276]; "Space did not jump onto the shelf: \($jump)"),
  must($drop == [80, 324]; "S did not drop through the shelf: \($drop)"),
  must($right[0] > 115 and $right[1] < 324; "Right did not run up the hill: \($right)"),
  must($left[0] < 78; "R and A did not lead left of the start: \($left)"),
  must(any(.op == "set" and has("rect")); "C did not change the shape"),
  must([$moves[105, 106] | .mode // "slide"] == ["walk", "slide"]; "T did not switch the mode"),
  must($up[1] < 290; "W did not go up: \($up)")
