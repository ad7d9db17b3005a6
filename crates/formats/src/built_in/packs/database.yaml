gates:
  - name: sql-destroy
    run:
      - psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlite3|litecli|duckdb|sqlcmd|sqlplus|clickhouse*|cqlsh|cockroach
      - snowsql|usql|bq|turso|wrangler|trino|presto|spark-sql|hive|beeline|cypher-shell|influx
      - snow|dolt|pscale sql|shell
      - heroku pg:psql
      - aws athena|rds-data|redshift-data
      - supabase|prisma|wp|rails db|dbconsole
      - python*|node|ruby|php
    risks: tables
    action: ask
    reason: >-
      This drops or rewrites data for good. Narrow it, as in `psql -c 'DELETE FROM jobs WHERE id = 7'`, or
      put the change in a migration.
    stops:
      - psql -c 'DROP TABLE users'
      - echo 'delete from orders;' | mysql shop
      - sqlite3 app.db 'UPDATE users SET admin = (SELECT 1 WHERE true)'
      - psql -c 'WITH gone AS (DELETE FROM orders RETURNING id) SELECT 1'
      - psql shop_test -c 'DROP DATABASE shop'
      - psql -h prod.example.com test -c 'TRUNCATE orders'
      - echo 'TRUNCATE orders;' > /tmp/a.sql; psql -f /tmp/a.sql
      - python3 -c "sqlite3.connect('app.db').execute('DROP TABLE users')"
    passes:
      - psql -c "SELECT 'DROP TABLE users'"
      - sqlite3 ':memory:' 'DROP TABLE t'
      - psql -d shop_test -c 'TRUNCATE orders'
      - mysql -e 'DROP DATABASE IF EXISTS shop_test'
      - python3 -c "sqlite3.connect(':memory:').execute('DROP TABLE users')"
      - python3 explain.py 'DROP TABLE users'

  - name: drop-database
    run:
      - dropdb|pg_dropcluster|pg_resetwal
      - pg_restore --clean|-c
      - mysqladmin|mariadb-admin ... drop
      - mongorestore|mongoimport --drop
      - rails|rake db:drop*|db:reset*|db:purge*|db:truncate_all|db:migrate:reset|db:seed:replant
      - RAILS_ENV=prod*|staging rails|rake ... db:schema:load|db:structure:load|db:setup
      - python* *manage.py|django flush|reset_db
      - manage.py|django-admin flush|reset_db
      - alembic downgrade base
      - python* alembic downgrade base
      - flask db downgrade base
      - airflow|superset db reset
      - php|sail artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe
      - artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe
      - php|console|symfony ... doctrine:database:drop|doctrine:schema:drop|doctrine:fixtures:load
      - wp ... db reset|drop|clean
      - wp ... site empty
      - drush ... sql:drop|sql-drop
      - prisma migrate reset
      - prisma db push --force-reset|--accept-data-loss
      - sequelize*|typeorm*|mikro-orm db:drop|db:migrate:undo:all|schema:drop|schema:fresh
      - drizzle-kit push --force
      - knex migrate:rollback --all
      - sqlx|diesel database drop|reset
      - migrate|dbmate ... drop
      - migrate ... down -all
      - goose ... reset
      - atlas schema clean
      - dotnet ef database drop
      - dotnet ef database update 0
      - flyway clean
      - liquibase drop-all|dropAll
      - mvn|mvnw|gradle|gradlew ... flyway:clean|*flywayClean|liquibase:dropAll|*liquibaseDropAll
      - mix ecto.drop|ecto.reset
      - mix ecto.rollback --all
      - supabase db reset --linked|--db-url
      - heroku pg:reset
      - influx bucket delete
      - rabbitmqctl ... reset|force_reset|purge_queue|delete_queue|delete_vhost
      - kafka-topics* --delete
      - kafka-delete-records*
      - rpk|nats topic|stream delete|rm|purge
      - etcdctl del --prefix|--from-key
      - consul kv delete -recurse
      - hdfs|hadoop ... -rm -skipTrash
    except:
      - pg_restore -l|--list|-f|--file
      - migrate|goose|dbmate create|new
      - php|console|symfony --append
      - RAILS_ENV=test rails|rake
      - rails|rake ... RAILS_ENV=test
      - MIX_ENV=test mix
      - APP_ENV=test* php|console|symfony|artisan|sail
      - NODE_ENV=test knex|sequelize*|typeorm*|mikro-orm
      - DOTENV=*test* prisma|drizzle-kit|knex|sequelize*|typeorm*
      - ASPNETCORE_ENVIRONMENT|DOTNET_ENVIRONMENT=Test* dotnet
      - DJANGO_SETTINGS_MODULE=*.test*|*_test python*|manage.py|django-admin
      - python*|manage.py|django-admin --settings *.test*|*_test
      - php|console|symfony|artisan|sail|knex|sequelize* --env test*
    risks: data
    action: ask
    reason: >-
      This empties a whole database. Work on one whose name says that it is for tests, as in `dropdb
      NAME_test`.
    stops:
      - dropdb shop
      - pnpm prisma migrate reset --force
      - NODE_ENV=test npx prisma migrate reset
      - python manage.py flush
      - alembic downgrade base
    passes:
      - dropdb shop_test
      - RAILS_ENV=test bin/rails db:reset
      - DATABASE_URL=file:/tmp/a.db npx prisma migrate reset
      - python -m pytest -k flush
      - alembic downgrade -1
      - npx prisma migrate dev

  - name: drop-database-beside-tests
    run:
      - rails|rake db:drop:all|db:purge:all
      - php|sail|artisan|console ... migrate:fresh|migrate:refresh|migrate:reset|db:wipe|doctrine:*:drop --env prod*
      - knex migrate:rollback --all --env prod*
    action: ask
    reason: >-
      This reaches other databases than the one for tests, whatever the environment says. For that one use
      `RAILS_ENV=test rails db:drop`.
    stops:
      - RAILS_ENV=test rails db:drop:all
      - NODE_ENV=test npx knex migrate:rollback --all --env production
    passes:
      - APP_ENV=testing php artisan migrate:fresh

  - name: drop-documents
    run: mongo|mongosh
    text: \.(dropDatabase|drop)\(\s*\)|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)
    risks: data
    action: ask
    reason: >-
      This empties a collection or a database. Give it a filter, as in `mongosh --eval
      'db.jobs.deleteMany({done:true})'`.
    stops:
      - mongosh shop --eval 'db.dropDatabase()'
    passes:
      - mongosh shop --eval 'db.users.countDocuments({})'
      - mongosh mongodb://localhost/shop_test --eval 'db.dropDatabase()'

  - name: flush-keys
    run: redis-cli|valkey-cli|keydb-cli
    text: (?im)^\s*flush(all|db)\b|call\(\W*flush(all|db)
    except: redis-cli|valkey-cli|keydb-cli *GET|*get|*SET|*set|*DEL|*del|KEYS|keys|COMMAND|command|ACL|acl|CONFIG|config|help
    action: ask
    reason: >-
      This empties a whole database. Remove single keys with `redis-cli DEL KEY`.
    stops:
      - redis-cli -n 2 flushdb
      - echo FLUSHALL | redis-cli
    passes:
      - redis-cli GET flushall

  - name: delete-listed-keys
    run: redis-cli|valkey-cli DEL|del|UNLINK|unlink
    piped_from: redis-cli|valkey-cli
    action: ask
    reason: >-
      Nobody has seen which keys this deletes. List them with `redis-cli --scan --pattern NAME`, then
      `redis-cli DEL KEY`.
    stops:
      - redis-cli --scan | xargs redis-cli del
    passes:
      - redis-cli del session:1

  - name: delete-all-records
    run: [rails runner|r, python* *manage.py shell*, manage.py shell*, php artisan tinker]
    text: \b[A-Z]\w*(\.all)?\.(delete|destroy)_all\b|\.objects\.all\(\)\.delete\(|::truncate\(
    except: [RAILS_ENV=test rails, rails -e test]
    action: ask
    reason: >-
      This deletes every record of a model. Give it a filter, as in `rails runner
      'Job.where(done:true).delete_all'`.
    stops:
      - python manage.py shell -c 'Order.objects.all().delete()'
    passes:
      - rails runner 'puts Order.count'

  - name: delete-search-index
    run: [curl -X DELETE, http|https|xh DELETE]
    args: :9200/[^/_ ]+/?( |$)|/_all\b
    except: curl|http|xh ... *localhost:9200/*test*
    action: ask
    reason: >-
      This deletes whole indexes. Delete one document, as in `curl -X DELETE localhost:9200/INDEX/_doc/ID`.
    stops:
      - curl -XDELETE https://search.example.com:9200/_all
    passes:
      - curl -X DELETE localhost:3000/items/1
