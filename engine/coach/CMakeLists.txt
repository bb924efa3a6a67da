add_library(fivefold_coach
  attempt.cpp
  critical_move.cpp
  hint.cpp
  messages.cpp
  position_analyzer.cpp
  puzzle.cpp
  puzzle_book.cpp
  puzzle_generator.cpp
  puzzle_session.cpp
  puzzle_validation.cpp
  review.cpp
  review_messages.cpp
  review_session.cpp
  tactics.cpp)
fivefold_embed(fivefold_coach puzzles puzzles.txt)
target_link_libraries(fivefold_coach PUBLIC fivefold_engine fivefold_storage PRIVATE fivefold_training)
