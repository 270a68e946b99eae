package filtersmith.internal;

import java.util.Map;

/**
 * Arguments whose content only a GPU knows, as when an earlier NPP-style call wrote them. The binding's own array or
 * rectangle then gives only the size. Host back ends never get these: their callers can read the memory at no cost.
 *
 * @param arrays by index among the values
 * @param cells by index among the inputs; one byte for each cell of the mask, of which all may be off
 */
public record Resident(Map<Integer, Place> arrays, Map<Integer, Place> cells) {
    public static final Resident NONE = new Resident(Map.of(), Map.of());

    /** Where an argument starts, aligned for its elements. */
    public record Place(Memory memory, long offset) {}
}
