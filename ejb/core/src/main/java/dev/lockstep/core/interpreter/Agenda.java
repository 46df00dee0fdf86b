package dev.lockstep.core.interpreter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames that can go on now. It is a stack, so that a branch runs until it waits before the next one starts. */
final class Agenda {
    private @Nullable Frame top;

    @Nullable
    Frame top() {
        return top;
    }

    /** Puts the frame on top, from wherever it was. */
    void push(Frame frame) {
        remove(frame);
        frame.scheduled = true;
        frame.below = top;
        if (top != null) {
            top.above = frame;
        }
        top = frame;
    }

    void remove(Frame frame) {
        if (!frame.scheduled) {
            return;
        }
        if (frame.above == null) {
            top = frame.below;
        } else {
            frame.above.below = frame.below;
        }
        if (frame.below != null) {
            frame.below.above = frame.above;
        }
        frame.above = null;
        frame.below = null;
        frame.scheduled = false;
    }

    List<Frame> bottomFirst() {
        List<Frame> frames = new ArrayList<>();
        for (Frame frame = top; frame != null; frame = frame.below) {
            frames.add(frame);
        }
        Collections.reverse(frames);
        return frames;
    }
}
