package dev.lockstep.users;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PasswordsTest {
    @Test
    void aHashIsSaltedAndMatchesOnlyItsPassword() {
        String hash = Passwords.hash("pä$$", 10);

        assertThat(hash).isNotEqualTo(Passwords.hash("pä$$", 10));
        assertThat(Passwords.matches("pä$$", hash)).isTrue();
        assertThat(Passwords.matches("pa$$", hash)).isFalse();
        assertThat(Passwords.matches("", hash)).isFalse();
        assertThat(Passwords.matches("pä$$", "pä$$")).isFalse();
    }

    @Test
    void aRememberedPasswordIsWrongOnceTheHashHasChanged() throws Exception {
        var guesses = new Guesses();

        assertThat(guesses.isRight("old", Passwords.hash("old", 1))).isTrue();
        assertThat(guesses.isRight("old", Passwords.hash("new", 1))).isFalse();
    }
}
