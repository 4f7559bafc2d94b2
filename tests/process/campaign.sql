BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	owner_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	stats TEXT NOT NULL, 
	skills TEXT NOT NULL, 
	state TEXT NOT NULL, 
	weapon INTEGER NOT NULL, 
	xp BIGINT NOT NULL, 
	load TEXT NOT NULL, 
	load_strength INTEGER, 
	active BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	encounter_id BIGINT, 
	unchanged_since BIGINT, 
	wounds INTEGER NOT NULL, 
	patched INTEGER NOT NULL, 
	incap INTEGER NOT NULL, 
	wounds_tried INTEGER NOT NULL, 
	incap_tried INTEGER NOT NULL, 
	untended BOOLEAN NOT NULL, 
	hp INTEGER NOT NULL, 
	max_hp INTEGER NOT NULL, 
	past_maximum INTEGER NOT NULL, 
	lost_to_air INTEGER NOT NULL, 
	lost_to_shelter INTEGER NOT NULL, 
	lost_to_water INTEGER NOT NULL, 
	lost_to_food INTEGER NOT NULL, 
	CONSTRAINT fk_characters_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounters (id) ON DELETE SET NULL
);
INSERT INTO "characters" VALUES(1,4194304,102,'morwulf','Morwulf','explore','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','Healing 3','standing',0,23,'',NULL,1,3,2,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "characters" VALUES(2,4194304,103,'garrick','Garrick','classic','Fighter 5, Str 16, Int 15, Wis 11, Dex 18, Con 13, Cha 15, AC -2, MV 9", hp 23, Atks Sword +8 (1d8+3) x2 or Spear (1d6)','','standing',0,0,'plate, sword, shield',NULL,1,2,3,NULL,0,0,0,0,0,0,23,23,0,0,0,0,0);
CREATE TABLE combatants (
	encounter_id BIGINT NOT NULL, 
	id INTEGER NOT NULL, 
	present BOOLEAN NOT NULL, 
	name TEXT NOT NULL, 
	side TEXT NOT NULL, 
	stats TEXT NOT NULL, 
	skills TEXT NOT NULL, 
	xp INTEGER NOT NULL, 
	owner_id BIGINT, 
	character_id BIGINT, 
	hidden BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	initiative INTEGER, 
	acted_in INTEGER NOT NULL, 
	weapon INTEGER NOT NULL, 
	blows_used INTEGER NOT NULL, 
	felled_by INTEGER, 
	earned BIGINT NOT NULL, 
	effects TEXT, 
	queued TEXT, 
	opening TEXT, 
	wounds INTEGER NOT NULL, 
	patched INTEGER NOT NULL, 
	incap INTEGER NOT NULL, 
	wounds_tried INTEGER NOT NULL, 
	incap_tried INTEGER NOT NULL, 
	untended BOOLEAN NOT NULL, 
	hp INTEGER NOT NULL, 
	max_hp INTEGER NOT NULL, 
	past_maximum INTEGER NOT NULL, 
	lost_to_air INTEGER NOT NULL, 
	lost_to_shelter INTEGER NOT NULL, 
	lost_to_water INTEGER NOT NULL, 
	lost_to_food INTEGER NOT NULL, 
	CONSTRAINT pk_combatants PRIMARY KEY (encounter_id, id), 
	CONSTRAINT fk_combatants_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounters (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "combatants" VALUES(1,1,1,'Morwulf','party','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','Healing 3',0,102,1,0,'standing',3,1,0,0,NULL,23,NULL,NULL,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(1,2,1,'Tunnel kobold','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'down',6,1,0,0,1,0,NULL,NULL,NULL,0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(2,1,1,'Tunnel kobold 1','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'down',4,0,0,0,3,0,NULL,NULL,'{}',0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(2,2,1,'Tunnel kobold 2','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'standing',4,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(2,3,1,'Morwulf','party','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','Healing 3',0,102,1,0,'standing',4,1,0,0,NULL,0,'[{"name":"Bless","attack":1,"defence":0,"last_round":3}]',NULL,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(3,1,1,'Garrick','party','Fighter 5, Str 16, Int 15, Wis 11, Dex 18, Con 13, Cha 15, AC -2, MV 9", hp 23, Atks Sword +8 (1d8+3) x2 or Spear (1d6)','',0,103,2,0,'standing',1,0,0,0,NULL,0,NULL,'{"target_id":2,"weapon":0,"distance":"","bonus":0}',NULL,0,0,0,0,0,0,19,23,0,0,0,0,0);
INSERT INTO "combatants" VALUES(3,2,1,'Ogre','monsters','AC 5, HD 4, hp 90, Atks Club (1d10)','',400,NULL,NULL,0,'standing',6,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,90,90,0,0,0,0,0);
INSERT INTO "combatants" VALUES(3,3,1,'Lurker','monsters','AC 7, HD 1, hp 4, Atks Attack (1d6 assumed)','',100,NULL,NULL,1,'standing',6,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,4,4,0,0,0,0,0);
CREATE TABLE departures (
	guild_id INTEGER NOT NULL, 
	left_at BIGINT NOT NULL, 
	CONSTRAINT pk_departures PRIMARY KEY (guild_id)
);
CREATE TABLE encounters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	newest_in BIGINT, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	gm_ids TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	slot INTEGER, 
	party_roll INTEGER NOT NULL, 
	monsters_roll INTEGER NOT NULL, 
	surprised TEXT, 
	free_rounds INTEGER NOT NULL, 
	surprise_leads BOOLEAN NOT NULL, 
	leading TEXT, 
	ended BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	next_id INTEGER NOT NULL, 
	undo TEXT NOT NULL, 
	redo TEXT NOT NULL, 
	changed_at BIGINT NOT NULL, 
	tracker_id BIGINT, 
	tracker_step INTEGER NOT NULL, 
	tracker_pinned BOOLEAN NOT NULL, 
	tracker_warned TEXT NOT NULL
);
INSERT INTO "encounters" VALUES(1,4194304,201,NULL,'The gate','explore','[101]','{"queue_attacks":true}',1,NULL,0,0,NULL,0,0,NULL,1,7,7,3,'[[2,false],[3,false],[4,false],[5,false],[6,false],[7,false]]','[]',1798797590,1588496970245210171,7,0,'');
INSERT INTO "encounters" VALUES(2,4194304,201,201,'The guard room','explore','[101]','{"queue_attacks":true}',1,4,0,0,NULL,0,0,NULL,0,7,7,4,'[[2,false],[3,false],[4,false],[5,false]]','[[6,false]]',1798797590,1588496970496868429,7,1,'');
INSERT INTO "encounters" VALUES(3,4194304,202,202,'The crypt','classic','[101]','{"queue_attacks":true}',1,6,1,6,NULL,0,0,NULL,0,8,7,4,'[[2,false],[3,false],[4,true],[5,false],[6,false],[7,false],[8,false]]','[]',1798797590,1588496971004379237,7,1,'');
CREATE TABLE faces (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	sides INTEGER NOT NULL, 
	face INTEGER NOT NULL, 
	times BIGINT NOT NULL, 
	CONSTRAINT pk_faces PRIMARY KEY (guild_id, channel_id, user_id, sides, face)
)
 WITHOUT ROWID

;
INSERT INTO "faces" VALUES(4194304,201,102,10,5,1);
INSERT INTO "faces" VALUES(4194304,201,102,10,8,1);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_facts PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('commands of 1200000000000000000','f6426e724b4d15d85733679926424d55e5d93b5cdc4711593d93761a7d69a3ed');
CREATE TABLE interactions (
	id INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_interactions PRIMARY KEY (id)
);
INSERT INTO "interactions" VALUES(1588496969968386092,1798797590);
INSERT INTO "interactions" VALUES(1588496970039689262,1798797590);
INSERT INTO "interactions" VALUES(1588496970069049392,1798797590);
INSERT INTO "interactions" VALUES(1588496970106798130,1798797590);
INSERT INTO "interactions" VALUES(1588496970140352564,1798797590);
INSERT INTO "interactions" VALUES(1588496970161324086,1798797590);
INSERT INTO "interactions" VALUES(1588496970190684216,1798797590);
INSERT INTO "interactions" VALUES(1588496970232627258,1798797590);
INSERT INTO "interactions" VALUES(1588496970308124733,1798797590);
INSERT INTO "interactions" VALUES(1588496970341679167,1798797590);
INSERT INTO "interactions" VALUES(1588496970358456385,1798797590);
INSERT INTO "interactions" VALUES(1588496970383622212,1798797590);
INSERT INTO "interactions" VALUES(1588496970400399430,1798797590);
INSERT INTO "interactions" VALUES(1588496970421370952,1798797590);
INSERT INTO "interactions" VALUES(1588496970454925386,1798797590);
INSERT INTO "interactions" VALUES(1588496970488479820,1798797590);
INSERT INTO "interactions" VALUES(1588496970530422863,1798797590);
INSERT INTO "interactions" VALUES(1588496970555588689,1798797590);
INSERT INTO "interactions" VALUES(1588496970572365907,1798797590);
INSERT INTO "interactions" VALUES(1588496970589143125,1798797590);
INSERT INTO "interactions" VALUES(1588496970605920343,1798797590);
INSERT INTO "interactions" VALUES(1588496970631086169,1798797590);
INSERT INTO "interactions" VALUES(1588496970664640603,1798797590);
INSERT INTO "interactions" VALUES(1588496970694000733,1798797590);
INSERT INTO "interactions" VALUES(1588496970710777951,1798797590);
INSERT INTO "interactions" VALUES(1588496970966630498,1798797590);
INSERT INTO "interactions" VALUES(1588496970991796324,1798797590);
INSERT INTO "interactions" VALUES(1588496971037933671,1798797590);
INSERT INTO "interactions" VALUES(1588496971063099497,1798797590);
INSERT INTO "interactions" VALUES(1588496971084071019,1798797590);
INSERT INTO "interactions" VALUES(1588496971105042542,1798797590);
INSERT INTO "interactions" VALUES(1588496971138596976,1798797590);
INSERT INTO "interactions" VALUES(1588496971155374194,1798797590);
CREATE TABLE journal (
	encounter_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	hidden_ids TEXT NOT NULL, 
	events TEXT NOT NULL, 
	changes TEXT NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (encounter_id, number), 
	CONSTRAINT fk_journal_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounters (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES(1,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(1,2,102,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(1,3,101,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(1,4,101,0,'[]','[{"type":"RoundBegan","round":1,"rolls":[[1,3],[2,6]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,6],[1,"initiative",null,3],[2,"initiative",null,6]]');
INSERT INTO "journal" VALUES(1,5,101,0,'[]','[{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"7, 5","bonuses":[["Attack",3,false]],"total":15,"typed":true,"against":"Parry 15","verdict":"hit"},{"label":"To kill","faces":"7, 5","bonuses":[],"total":12,"typed":true,"verdict":"W2"}],"result":"","health":{"wounds":2},"state":"standing","who":2,"weapon":"Sword"}]','[[0,"slot",6,3],[1,"health",{},{"wounds":2}],[2,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(1,6,101,0,'[]','[{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"6, 7","bonuses":[["Attack",5,false]],"total":18,"typed":true,"against":"Parry 14","verdict":"hit"},{"label":"To kill","faces":"9, 7","bonuses":[["Kill",4,false]],"total":20,"typed":true,"verdict":"incapacitated"}],"result":"","health":{"incap":5,"untended":true},"state":"down","who":1,"weapon":"Sword+Shield"}]','[[0,"slot",3,null],[1,"acted_in",0,1],[2,"state","standing","down"],[2,"felled_by",null,1],[2,"health",{},{"incap":5,"untended":true}]]');
INSERT INTO "journal" VALUES(1,7,101,0,'[]','[{"type":"Ended","monster_xp":8,"silver":15,"awards":[{"whom":1,"xp":23,"reward":"2 skill points"}]}]','[[0,"ended",false,true],[1,"earned",0,23]]');
INSERT INTO "journal" VALUES(2,1,101,0,'[]','[{"type":"Began"},{"type":"Entered","whom":1},{"type":"Entered","whom":2}]','[[1,"present",false,true],[2,"present",false,true]]');
INSERT INTO "journal" VALUES(2,2,102,0,'[]','[{"type":"Entered","whom":3}]','[[3,"present",false,true]]');
INSERT INTO "journal" VALUES(2,3,101,0,'[]','[{"type":"RoundBegan","round":1,"rolls":[[1,4],[2,4],[3,4]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,4],[1,"initiative",null,4],[2,"initiative",null,4],[3,"initiative",null,4]]');
INSERT INTO "journal" VALUES(2,4,101,0,'[]','[{"type":"Affected","whom":3,"effect":{"name":"Bless","attack":1,"defence":0,"last_round":3}}]','[[3,"effects",[],[{"name":"Bless","attack":1,"defence":0,"last_round":3}]]]');
INSERT INTO "journal" VALUES(2,5,101,0,'[]','[{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"6, 7","bonuses":[["Attack",5,false],["Bless",1,false]],"total":19,"typed":true,"against":"Parry 14","verdict":"hit"},{"label":"To kill","faces":"9, 7","bonuses":[["Kill",4,false]],"total":20,"typed":true,"verdict":"incapacitated"}],"result":"","health":{"incap":5,"untended":true},"state":"down","who":3,"weapon":"Sword+Shield"}]','[[1,"state","standing","down"],[1,"felled_by",null,3],[1,"opening",null,{}],[1,"health",{},{"incap":5,"untended":true}],[3,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(2,6,101,0,'[]','[{"type":"Passed","who":2}]','[[2,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(2,7,101,0,'[]','[{"type":"Rewound","number":6}]','[[2,"acted_in",1,0]]');
INSERT INTO "journal" VALUES(3,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(3,2,103,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(3,3,101,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(3,4,101,1,'[3]','[{"type":"Entered","whom":3}]','[[3,"present",false,true]]');
INSERT INTO "journal" VALUES(3,5,101,0,'[3]','[{"type":"Struck","whom":1,"steps":[],"result":"6 damage","health":{"hp":17,"max_hp":23},"state":"standing","cause":"Damage"}]','[[1,"health",{"hp":23,"max_hp":23},{"hp":17,"max_hp":23}]]');
INSERT INTO "journal" VALUES(3,6,101,0,'[3]','[{"type":"Struck","whom":1,"steps":[{"label":"Cure","faces":"","bonuses":[],"total":2}],"result":"+2 hp","health":{"hp":19,"max_hp":23},"state":"standing","cause":"Cure"}]','[[1,"health",{"hp":17,"max_hp":23},{"hp":19,"max_hp":23}]]');
INSERT INTO "journal" VALUES(3,7,101,0,'[3]','[{"type":"RoundBegan","round":1,"side_rolls":[[1,6]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,6],[0,"party_roll",0,1],[0,"monsters_roll",0,6],[1,"initiative",null,1],[2,"initiative",null,6],[3,"initiative",null,6]]');
INSERT INTO "journal" VALUES(3,8,103,0,'[3]','[{"type":"Queued","who":1,"target_id":2}]','[[1,"queued",null,{"target_id":2,"weapon":0,"distance":"","bonus":0}]]');
CREATE TABLE lineups (
	guild_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	monsters TEXT NOT NULL, 
	CONSTRAINT pk_lineups PRIMARY KEY (guild_id, gm_id, "key")
);
INSERT INTO "lineups" VALUES(4194304,101,'guard room','Guard room','explore','[[2,"Tunnel kobold"]]');
CREATE TABLE macros (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	dice TEXT NOT NULL, 
	CONSTRAINT pk_macros PRIMARY KEY (guild_id, user_id, "key")
);
INSERT INTO "macros" VALUES(4194304,102,'sword','sword','2d10o+5');
CREATE TABLE monsters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	system TEXT NOT NULL, 
	name TEXT NOT NULL, 
	stats TEXT NOT NULL, 
	xp INTEGER NOT NULL
);
INSERT INTO "monsters" VALUES(1,4194304,101,'tunnel kobold','explore','Tunnel kobold','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2',8);
CREATE TABLE party_members (
	channel_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	CONSTRAINT pk_party_members PRIMARY KEY (channel_id, gm_id, character_id), 
	CONSTRAINT fk_party_members_character_id FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "party_members" VALUES(201,101,1);
INSERT INTO "party_members" VALUES(202,101,2);
CREATE TABLE payloads (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	spent TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_payloads PRIMARY KEY (id)
);
INSERT INTO "payloads" VALUES(1588496970694000733,4194304,101,'{"id":1588496970694000733,"text":"💰 A hoard on level 3: **220 gp** in all\n> **200 sp** `1` × 200\n> **200 gp** `2` × 100 · `28` vs 50%\n> No gems · `75` vs 10%\n> No jewelry · `73` vs 10%\n> No magic item · `72` vs 5%","monster":null}','[]',1798797590);
CREATE TABLE rolls (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	dice TEXT NOT NULL, 
	label TEXT NOT NULL, 
	sealed TEXT, 
	reader_ids TEXT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_rolls PRIMARY KEY (id)
);
INSERT INTO "rolls" VALUES(1588496970161324086,4194304,201,102,'@sword','Practice',NULL,'[]',0,1798797590);
INSERT INTO "rolls" VALUES(1588496970341679167,4194304,201,102,'1d6','','1d6
[5] = **5**','[101]',0,1798797590);
CREATE TABLE settings (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	choices TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (guild_id, channel_id)
);
INSERT INTO "settings" VALUES(4194304,0,'{"queue_attacks":true}');
CREATE TABLE uploads (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (id)
);
INSERT INTO "uploads" VALUES(1588496970710777951,4194304,101,'[[["explore","tunnel kobold"]],[{"system":"explore","name":"Tunnel kobold","stats":"P13/A3/K0; 2/5/7/10 (12)","xp":0}]]',1798797590);
CREATE INDEX ix_encounters_guild_id ON encounters (guild_id);
CREATE UNIQUE INDEX ix_encounters_newest_in ON encounters (newest_in);
CREATE INDEX ix_faces_guild_id_user_id ON faces (guild_id, user_id);
CREATE UNIQUE INDEX ix_monsters_guild_id_gm_id_key_system ON monsters (guild_id, gm_id, "key", system);
CREATE INDEX ix_rolls_guild_id_user_id_id ON rolls (guild_id, user_id, id);
CREATE INDEX ix_characters_encounter_id ON characters (encounter_id);
CREATE UNIQUE INDEX ix_characters_guild_id_owner_id_key ON characters (guild_id, owner_id, "key");
CREATE INDEX ix_party_members_character_id ON party_members (character_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('monsters',1);
INSERT INTO "sqlite_sequence" VALUES('characters',2);
INSERT INTO "sqlite_sequence" VALUES('encounters',3);
COMMIT;
