package dev.lockstep.web.console.pages;

import jakarta.ws.rs.core.Cookie;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries a line such as "Retried." over a redirect. A cookie needs no session, and a link cannot forge it. */
final class Notices {
    private static final String NAME = "lockstep-notice";
    private static final String TERMS = "; Path=/console; HttpOnly; SameSite=Strict; Max-Age=";
    private static final int LONGEST = 600;

    static final String SHOWN = NAME + "=" + TERMS + 0;

    private Notices() {}

    static String cookie(String notice) {
        byte[] text = Show.cut(notice, LONGEST).getBytes(StandardCharsets.UTF_8);
        return NAME + "=" + Base64.getUrlEncoder().withoutPadding().encodeToString(text) + TERMS + 30;
    }

    static @Nullable String read(Map<String, Cookie> cookies) {
        Cookie cookie = cookies.get(NAME);
        try {
            return cookie == null || cookie.getValue().isEmpty()
                    ? null
                    : new String(Base64.getUrlDecoder().decode(cookie.getValue()), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notOurs) {
            return null;
        }
    }
}
