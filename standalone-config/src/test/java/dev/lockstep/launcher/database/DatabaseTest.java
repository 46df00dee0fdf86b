package dev.lockstep.launcher.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.launcher.process.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
    @Test
    void aLoginIsMovedOutOfTheUrl() {
        var database =
                Database.of("it", "jdbc:postgresql://db/shop?user=ann&sslmode=require&password=a%26b", null, null);

        assertThat(database).isEqualTo(new Database("jdbc:postgresql://db/shop?sslmode=require", "ann", "a&b"));
        assertThat(database).hasToString("jdbc:postgresql://db/shop");
    }

    @Test
    void aGivenLoginWinsOverTheUrls() {
        assertThat(Database.of("it", "jdbc:postgresql://db/shop?user=ann&password=old", "bob", "new"))
                .isEqualTo(new Database("jdbc:postgresql://db/shop", "bob", "new"));
    }

    @Test
    void theUrlForPsqlIsEscapedAndHasOnlyWhatLibpqKnows() {
        var database = new Database("jdbc:postgresql://db:5433/shop?sslmode=require&prepareThreshold=1", "ann", "é @/");

        assertThat(database.libpqUrl(true))
                .isEqualTo("postgresql://ann:%C3%A9%20%40%2F@db:5433/shop?sslmode=require"
                        + "&options=-csearch_path%3Dpublic");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ann:secret@db/shop",
                "jdbc:postgresql://ann:secret@db/shop",
                "jdbc:mysql://db/shop?password=secret",
                "jdbc:postgresql://db:port/shop?password=secret",
                "jdbc:postgresql://db/shop?password=secret%"
            })
    void aWrongUrlIsRefusedWithoutBeingShown(String url) {
        assertThatThrownBy(() -> Database.of("the database", url, null, null))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("jdbc:postgresql://HOST:PORT/DATABASE")
                .hasMessageNotContaining("secret");
    }
}
