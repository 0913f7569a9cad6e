/** A list that nearly always has one item. An array for each would add a third to a big log's memory. */
export type Few<Item extends object> = Item | Item[] | undefined;

/** Gives the items as an array. */
export function itemsOf<Item extends object>(few: Few<Item>): readonly Item[] {
  return Array.isArray(few) ? few : few ? [few] : [];
}

/** Adds an item, in place where it can. */
export function withItem<Item extends object>(few: Few<Item>, item: Item): Few<Item> {
  if (!Array.isArray(few)) return few ? [few, item] : item;
  few.push(item);
  return few;
}
