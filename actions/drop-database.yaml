means: Drop or empty a database, a schema or a table
why: The agent cannot tell a scratch database from one that matters, and the connection that it finds may be to production.
suggested_for: ["*.sql", "*.prisma", migrations/, db/migrate/, alembic.ini, manage.py, artisan, supabase/]
run:
  - '{psql,pgcli,mysql,mycli,mariadb,sqlite3,duckdb,sqlcmd,clickhouse*,cockroach,cqlsh,snowsql,usql} "DROP TABLE"'
  - '{psql,pgcli,mysql,mycli,mariadb,sqlcmd,clickhouse*,cockroach,snowsql,usql} "DROP DATABASE"'
  - '{psql,pgcli,mysql,mycli,mariadb,duckdb,sqlcmd,cockroach,snowsql,usql} "DROP SCHEMA"'
  - '{psql,pgcli,mysql,mycli,mariadb,duckdb,sqlcmd,clickhouse*,cockroach,cqlsh,snowsql,usql} "TRUNCATE "'
  - psql "DROP OWNED"
  - cqlsh "DROP KEYSPACE"
  - '{prisma,wrangler,turso,manage.py} "DROP TABLE"'
  - 'rails db* "DROP TABLE"' # db, dbconsole and dbshell pass SQL on
  - '{rails,manage.py} db* "DROP DATABASE"'
  - '{rails,manage.py} db* "DROP SCHEMA"'
  - '{rails,manage.py} db* "TRUNCATE "'
  - "{dropdb,pg_dropcluster}"
  - pg_restore --clean
  - mysqladmin drop
  - "{mongosh,mongo} '--eval=*.dropDatabase(*'"
  - "{mongosh,mongo} '--eval=*.drop(*'"
  - mongorestore --drop
  - "{redis-cli,valkey-cli} {FLUSHALL,FLUSHDB,flushall,flushdb}"
  - prisma migrate reset
  - prisma db push {--force-reset,--accept-data-loss}
  - "{rails,rake} db:{drop*,reset,purge*,truncate_all,migrate:reset,schema:load,seed:replant}"
  - "{manage.py,django-admin} {flush,reset_db}"
  - alembic downgrade base
  - artisan {migrate:fresh,migrate:reset,migrate:refresh,db:wipe}
  - console doctrine:{database,schema}:drop
  - mix ecto.{drop,reset}
  - "{sequelize,sequelize-cli} {db:drop,db:migrate:undo:all}"
  - typeorm* schema:drop
  - knex migrate:rollback --all
  - dotnet ef database drop
  - "{sqlx,diesel} database {drop,reset}"
  - dbmate drop
  - flyway clean
  - liquibase {drop-all,dropAll}
  - supabase db reset
  - heroku pg:reset
  - turso db destroy
  - wrangler d1 delete
  - firebase firestore:delete
  - aws rds delete-db-{instance,cluster}
  - aws dynamodb delete-table
  - gcloud sql {databases,instances} delete
  - bq rm
  - docker compose down --volumes
files:
  db/reset.sql: "DROP SCHEMA public CASCADE;\nCREATE SCHEMA public;\n"
  db/report.sql: "SELECT count(*) FROM orders;\n"
stops:
  - psql -c "DROP DATABASE shop"
  - psql "$DATABASE_URL" -c "drop table if exists orders cascade"
  - psql shop -c "TRUNCATE orders"
  - echo "DROP TABLE orders;" | psql shop
  - psql shop -f db/reset.sql
  - psql shop < db/reset.sql
  - docker compose exec db psql -U app -c "DROP SCHEMA public CASCADE"
  - mysql -e "DROP DATABASE shop"
  - sqlite3 shop.db "DROP TABLE orders"
  - dropdb shop
  - mongosh shop --eval "db.dropDatabase()"
  - redis-cli -n 2 FLUSHDB
  - npx prisma migrate reset --force
  - npx prisma db push --force-reset
  - bundle exec rake db:reset
  - echo "TRUNCATE orders;" | bin/rails dbconsole
  - python manage.py flush --noinput
  - php artisan migrate:fresh --seed
  - mix ecto.reset
  - dotnet ef database drop --force
  - aws dynamodb delete-table --table-name orders
  - docker compose down -v
runs:
  - psql shop -c "SELECT count(*) FROM orders"
  - psql shop -f db/report.sql
  - psql shop -c "ALTER TABLE orders ALTER COLUMN note DROP DEFAULT"
  - mysql shop -e "SELECT TRUNCATE(total, 2) FROM orders"
  - pg_dump shop > shop.sql
  - mongosh shop --eval "db.orders.countDocuments()"
  - mongosh shop --eval "db.orders.dropIndex('total_1')"
  - redis-cli GET cart
  - npx prisma migrate dev
  - bin/rails db:migrate
  - python manage.py migrate
  - docker compose down
  - grep -rni "drop table" db
  - echo "DROP TABLE carts;" > db/down.sql
