// Which arrangement of the piles gives the biggest cards in the room that there is.
// The stock, waste and foundations, "the head", stand above the columns or beside them.

export interface Shape {
  columns: number;
  foundations: number;
  reserve: boolean;
}

export interface Arrangement {
  beside: boolean;
  headRows: number;
  /** The waste's first slot: 1 beside the stock, or 0 under it. */
  wasteFrom: number;
  /** Of columns. */
  rows: number;
  /** How many cards would fit across. */
  slots: number;
  /** A card's width. This and the rest are in pixels. */
  wide: number;
  margin: number;
  /** The height of a line of labels. */
  label: number;
}

// As shares of a card's width.
export const TALL = 1.4;
export const FAN = 0.36;
// In slots, each with the gap after it.
export const WASTE_SLOTS = 1.9;
export const RESERVE_SLOTS = 1.35;
const SIDE_GAP = 0.3;
export const ROW_GAP = 5;

const CARD_IN_SLOT = 0.9;
const WIDEST = 136;
// Columns share one row while that leaves cards this wide, since each row shortens them.
const WIDE_ENOUGH = 40;
// A less usual arrangement has to give cards this much bigger.
const WORTH_IT = 1.12;

export function arrange(shape: Shape, width: number, height: number): Arrangement {
  const cramped = width < 540 || height < 300;
  const spacing = { margin: cramped ? 4 : 10, label: cramped ? 15 : 20 };
  const sized = (beside: boolean, headRows: number, rows: number): Arrangement => {
    const wasteFrom = Number(beside ? shape.reserve : headRows === 1);
    const plan = { beside, headRows, wasteFrom, rows, ...spacing };
    const slots = slotsOf(shape, plan);
    const across = (CARD_IN_SLOT * (width - 2 * spacing.margin)) / slots;
    const wide = Math.min(across, widestDown(plan, height), WIDEST);
    return { ...plan, slots, wide: Math.max(Math.floor(wide), 8) };
  };
  const better = (a: Arrangement, b: Arrangement) => (b.wide > a.wide * WORTH_IT ? b : a);
  const inOneRow = [sized(false, 1, 1), sized(false, 2, 1), sized(true, 2, 1)].reduce(better);
  if (inOneRow.wide >= WIDE_ENOUGH) return inOneRow;
  return [inOneRow, sized(false, 1, 2), sized(false, 2, 2), sized(false, 2, 3)].reduce(better);
}

type Plan = Omit<Arrangement, "slots" | "wide">;

function slotsOf({ columns, foundations, reserve }: Shape, plan: Plan): number {
  const head = plan.wasteFrom + WASTE_SLOTS + foundations / plan.headRows;
  if (plan.beside) return head + columns + SIDE_GAP;
  return Math.max(head, Math.ceil(columns / plan.rows) + (reserve ? RESERVE_SLOTS : 0));
}

/** The widest card that leaves room for the usual length of a column. Longer ones close up. */
function widestDown({ beside, headRows, rows, margin, label }: Plan, height: number): number {
  const room = height - 2 * margin;
  const column = TALL + FAN * (rows > 1 ? 3.5 : height < 250 ? 4.5 : 6);
  if (beside) return Math.min((room - label) / column, (room - 3 * label) / (2 * TALL));
  const labels = (1 + rows) * label + (headRows - 1) * ROW_GAP;
  return (room - labels) / (headRows * TALL + rows * column);
}
