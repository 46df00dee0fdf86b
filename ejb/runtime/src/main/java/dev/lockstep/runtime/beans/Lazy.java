package dev.lockstep.runtime.beans;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Made at first use. Threads that race may each make one, so it suits only what is as good made twice. */
final class Lazy<T> {
    private final Supplier<T> maker;
    private volatile @Nullable T made;

    Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    T get() {
        T known = made;
        if (known == null) {
            known = maker.get();
            made = known;
        }
        return known;
    }
}
