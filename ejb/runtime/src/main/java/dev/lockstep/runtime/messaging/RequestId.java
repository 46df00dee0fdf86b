package dev.lockstep.runtime.messaging;

import com.google.common.primitives.Longs;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Ids;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@code JMSCorrelationID} of a {@code request}, which its reply brings back. */
record RequestId(InstanceId instance, long waitId) {

    static RequestId parse(@Nullable String text) {
        int colon = text == null ? -1 : text.indexOf(':');
        UUID instance = text == null || colon < 0 ? null : Ids.parse(text.substring(0, colon));
        Long waitId = text == null ? null : Longs.tryParse(text.substring(colon + 1));
        if (instance == null || waitId == null) {
            throw Refusal.invalid("A reply must carry the JMSCorrelationID of its request, and this one has "
                    + (text == null ? "none." : "'" + text + "'."));
        }
        return new RequestId(new InstanceId(instance), waitId);
    }

    @Override
    public String toString() {
        return instance + ":" + waitId;
    }
}
