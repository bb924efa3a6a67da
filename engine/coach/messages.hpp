#pragma once

#include "engine/coach/hint.hpp"
#include "engine/coach/puzzle_session.hpp"
#include "engine/coach/review_session.hpp"
#include "game/base/message.hpp"

namespace fivefold::coach {

/// How colours and points are written.
struct Notation {
    PerColor<std::string> color_names;  ///< Already in the reader's language.
    int board_size = default_board_size;

    /// Adds `{player}`, `{opponent}` and `{point}` to `arguments`, for a move of `color`.
    MessageArguments make_arguments(Color color, Point point = {}, MessageArguments arguments = {}) const;
};

/// The coach's comment on the displayed position.
struct CoachMessage {
    enum class Tone : std::uint8_t { Neutral, Good, Bad };

    Message title;
    std::optional<Message> text;
    Tone tone = Tone::Neutral;
};

/// `join_sentences`, for a `text` that may be empty.
Message append_sentence(const std::optional<Message>& text, const Message& sentence);
/// "62%".
Message describe_percentage(double fraction);
/// "H8 I9 G7".
std::string format_line(std::span<const Point> line, int board_size);

/// "H8 starts a forced win in 5 moves." `proof` is a win for the colour to move.
Message describe(const Proof& proof, const Notation& notation);
/// "It leaves Black's open three unblocked." Names no point.
Message describe(const LossCause& cause, const Notation& notation);
/// "Black had the chance to make two fours at once." Names no point.
Message describe_missed_win(const WinPlan& plan, const Notation& notation);
/// "H8 blocks White's four."
Message describe(const Hint& hint, const Notation& notation);

/// "Combinations".
Message describe(const PuzzleGrade& grade);
/// "Win in 4 or 5".
Message describe_goal(const PuzzleGrade& grade);
/// "Combinations, 7 of 85".
Message describe_heading(const PuzzleGrade& grade, std::size_t puzzle_index);
CoachMessage describe(const PuzzleSession& session, const Notation& notation);

/// "Losing move".
Message describe(CriticalMoveKind kind);
/// "Can you find a better move?"
Message describe(Objective objective);
/// "14. J9, White".
Message describe_heading(int move_number, Point move, const Notation& notation);
/// "14. J9 loses the game".
Message describe_title(const CriticalMove& move, const Notation& notation);
/// Explains the error without revealing the better move.
Message describe(const CriticalMove& move, const Notation& notation);
CoachMessage describe(const AttemptResult& attempt, const CriticalMove& move, const Notation& notation);
/// "62%", "Wins in 4" or "Loses in 3".
Message describe(const Suggestion& suggestion);
CoachMessage describe(const ReviewSession& session, const Notation& notation);

}  // namespace fivefold::coach
