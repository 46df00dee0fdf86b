package dev.lockstep.web.console.pages;

import dev.lockstep.web.api.Roles;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is looking, and at what. It only chooses what a page offers: the roles on each route decide what is allowed.
 *
 * @param address the path and query that were asked for
 * @param notice what the form that led here has done
 */
public record Visit(
        String user,
        Predicate<String> roles,
        String address,
        @Nullable String notice,
        Assets assets) {

    public boolean reads() {
        return reads(roles);
    }

    public static boolean reads(Predicate<String> roles) {
        return Stream.of(Roles.VIEWER, Roles.OPERATOR, Roles.AUTHOR, Roles.ADMIN)
                .anyMatch(roles);
    }

    public boolean operates() {
        return is(Roles.OPERATOR);
    }

    public boolean authors() {
        return is(Roles.AUTHOR);
    }

    public boolean isClient() {
        return is(Roles.CLIENT);
    }

    /** The address of a file in {@code webapp/assets}. */
    public String asset(String name) {
        return assets.address(name);
    }

    private boolean is(String role) {
        return roles.test(role) || roles.test(Roles.ADMIN);
    }
}
