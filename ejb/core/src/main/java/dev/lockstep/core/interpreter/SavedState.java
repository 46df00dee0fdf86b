package dev.lockstep.core.interpreter;

import java.util.Map;
import java.util.Set;

/**
 * An instance's state as it is stored. Large values stand apart, as parts named by their content, so that they are
 * written once and not at every commit.
 *
 * @param added parts that the state refers to, and did not when it was last loaded or saved
 * @param dropped the reverse
 */
@SuppressWarnings("ArrayRecordComponent") // handed straight to storage, and never compared
public record SavedState(byte[] state, Map<String, byte[]> added, Set<String> dropped) {

    /** Reads the stored parts of one instance. Used only while a state is being loaded. */
    public interface Parts {
        byte[] read(String name);
    }
}
