gates:
  - name: sql-destroy
    run: psql|pgcli|mysql|mariadb|mycli|sqlite3|duckdb|sqlcmd|clickhouse*|cqlsh|cockroach|snowsql|usql|bq|turso|wrangler
    except: "sqlite3|duckdb ... :memory:|/tmp/*"
    risks: tables
    action: ask
    reason: >-
      This drops or rewrites data for good. Narrow it, as in `psql -c 'DELETE FROM jobs WHERE id = 7'`, or
      put the change in a migration.
    stops:
      - psql -c 'DROP TABLE users'
      - echo 'delete from orders;' | mysql shop
      - sqlite3 app.db 'UPDATE users SET admin = 1'
    passes:
      - psql -c "SELECT 'DROP TABLE users'"
      - sqlite3 ':memory:' 'DROP TABLE t'

  - name: drop-database
    run:
      - dropdb|pg_dropcluster
      - mysqladmin|mariadb-admin ... drop
      - redis-cli|valkey-cli FLUSHALL|FLUSHDB|flushall|flushdb|FlushAll|FlushDb|FlushDB|flushAll|flushDb|flushDB
      - rails|rake db:drop*|db:reset|db:purge*|db:truncate_all
      - prisma migrate reset
      - prisma db push --force-reset|--accept-data-loss
      - python* *manage.py flush|reset_db
      - manage.py|django-admin flush|reset_db
      - php artisan migrate:fresh|migrate:reset|db:wipe
      - php|console|symfony ... doctrine:database:drop|doctrine:schema:drop
      - sequelize*|typeorm* db:drop|db:migrate:undo:all|schema:drop
      - drizzle-kit push --force
      - knex migrate:rollback --all
      - alembic downgrade base
      - sqlx|diesel database drop|reset
      - dotnet ef database drop
      - flyway clean
      - liquibase drop-all|dropAll
      - pg_restore --clean|-c
      - mongorestore --drop
      - influx bucket delete
      - rabbitmqctl reset|force_reset
      - mix ecto.drop|ecto.reset
      - supabase db reset --linked
      - heroku pg:reset
      - kafka-topics* --delete
      - etcdctl del --prefix|--from-key
    except: [dropdb *_test|test_*, pg_restore ... *_test|test_*, pg_restore -l|--list|-f|--file]
    action: ask
    reason: >-
      This empties a whole database. Make a new one beside it with `createdb NAME`, or remove single keys
      with `redis-cli DEL KEY`.
    stops:
      - dropdb shop
      - redis-cli -n 2 flushdb
      - npx prisma migrate reset --force
      - python manage.py flush
      - alembic downgrade base
    passes:
      - dropdb shop_test
      - redis-cli GET key
      - python -m pytest -k flush
      - alembic downgrade -1
      - npx prisma migrate dev

  - name: drop-documents
    run: mongo|mongosh|redis-cli|valkey-cli
    text: (?im)\.(dropDatabase|drop)\(\s*\)|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)|^\s*flush(all|db)\b.*\n
    action: ask
    reason: >-
      This empties a collection or a database. Give it a filter, as in `mongosh --eval
      'db.jobs.deleteMany({done:true})'`.
    stops:
      - mongosh shop --eval 'db.dropDatabase()'
      - echo FLUSHALL | redis-cli
    passes:
      - mongosh shop --eval 'db.users.countDocuments({})'
